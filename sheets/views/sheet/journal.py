"""The tab of notes and history."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from sheets.play.history import PAGE, history, page_from
from sheets.views.pages import cursor_of
from sheets.views.sheet.frame import open_sheet, sheet_page


@login_required
def journal(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    entries = history(sheet.seat, character_id, before=cursor_of(request), limit=PAGE + 1)
    events, older = page_from(entries)
    context = {"events": events, "older": older}
    return sheet_page(request, sheet, "sheet/journal.html", context)
