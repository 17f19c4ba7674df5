"""The shared log, and the recap of an evening."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from sheets.play import history
from sheets.play.history import PAGE
from sheets.play.recap import recap
from sheets.views.pages import cursor_of
from sheets.views.table.frame import open_seat, table_page


@login_required
def log(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, before = open_seat(request, campaign_id), cursor_of(request)
    only = seat.game.characters.get(request.GET.get("character", ""))
    if only:
        entries = history.history(seat, only.id, before=before, limit=PAGE + 1)
    else:
        entries = history.log(seat, before=before, limit=PAGE + 1)
    events, older = history.page_from(entries)
    context = {"only": only, "before": before, "older": older, "events": events}
    return table_page(request, seat, "table/log.html", context)


@login_required
def evening(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, before = open_seat(request, campaign_id), cursor_of(request)
    context = {"recap": recap(seat, before), "before": before}
    return table_page(request, seat, "table/recap.html", context)
