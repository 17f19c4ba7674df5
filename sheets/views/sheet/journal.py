"""The tab of notes and history."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from sheets.play.history import PAGE, exchanges, history
from sheets.views.sheet.frame import open_sheet, sheet_page

MAX_CURSOR_DIGITS = 18


@login_required
def journal(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    cursor = request.GET.get("before", "")[:MAX_CURSOR_DIGITS]
    before = int(cursor) if cursor.isdecimal() else None
    entries = history(sheet.seat, character_id, before=before, limit=PAGE + 1)
    older = entries[PAGE - 1].cursor if len(entries) > PAGE else None
    context = {"events": exchanges(entries[:PAGE]), "older": older}
    return sheet_page(request, sheet, "sheet/journal.html", context)
