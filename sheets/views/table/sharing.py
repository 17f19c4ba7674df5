"""Read-only links: the table display, and one character's sheet."""

from collections.abc import Callable
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from sheets import access
from sheets.play import Played, key_of, sharing
from sheets.play.history import exchanges, log
from sheets.views.pages import page, redraw, user_of, writes
from sheets.views.sheet.frame import Sheet
from sheets.views.sheet.skills import skills_page
from sheets.views.table.frame import open_seat

LATEST = 6


def _switch(request: HttpRequest, share: Callable[..., Played], shared: UUID) -> HttpResponse:
    on = "revoke" not in request.POST
    share(user_of(request), shared, on=on, key=key_of(request))
    return redraw(request, "" if on else "That link no longer works.")


@writes
def share_display(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    open_seat(request, campaign_id)
    return _switch(request, sharing.share_display, campaign_id)


@writes
def share_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return _switch(request, sharing.share_sheet, character_id)


def _unlisted(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex"
    return response


def display(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.shared_seat(token)
    if seat.only:
        raise Http404
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "game": seat.game,
        "share": token,
        "overlay": "overlay" in request.GET,
        "events": exchanges(log(seat, limit=LATEST)),
    }
    return _unlisted(page(request, "table/display.html", context, live=seat.campaign, share=token))


def shared_sheet(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.shared_seat(token)
    return _unlisted(skills_page(request, Sheet(seat, seat.character(seat.only or ""), token)))
