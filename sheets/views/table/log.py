"""The shared log, and the recap of an evening."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from sheets.play import history
from sheets.play.history import PAGE
from sheets.play.recap import recap
from sheets.views.table.frame import open_seat, table_page

MAX_CURSOR_DIGITS = 9


def _before(request: HttpRequest) -> int | None:
    cursor = request.GET.get("before", "")
    return int(cursor) if cursor.isdecimal() and len(cursor) <= MAX_CURSOR_DIGITS else None


@login_required
def log(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, before = open_seat(request, campaign_id), _before(request)
    only = seat.game.characters.get(request.GET.get("character", ""))
    if only:
        entries = history.history(seat, only.id, before=before, limit=PAGE + 1)
    else:
        entries = history.log(seat, before=before, limit=PAGE + 1)
    context = {
        "only": only,
        "before": before,
        "older": entries[PAGE - 1].cursor if len(entries) > PAGE else None,
        "events": history.exchanges(entries[:PAGE]),
    }
    return table_page(request, seat, "table/log.html", context)


@login_required
def evening(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, before = open_seat(request, campaign_id), _before(request)
    context = {"recap": recap(seat, before), "before": before}
    return table_page(request, seat, "table/recap.html", context)
