"""Read-only links: the table display, and one character's sheet."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from rules.engine.facts import GM
from rules.engine.refusals import Refusal
from sheets import access, live, play
from sheets.access import Seat
from sheets.links import shares_of
from sheets.models import Share
from sheets.play.history import exchanges, log
from sheets.views.pages import key_of, page, redraw, user_of, writes
from sheets.views.sheet.frame import Sheet
from sheets.views.sheet.skills import skills_page
from sheets.views.table.frame import open_seat

LATEST = 6


def _switch(request: HttpRequest, seat: Seat, character: str | None, what: str) -> HttpResponse:
    """Make the link or, with `revoke`, end it along with every page that it has open."""
    revoke = "revoke" in request.POST

    def work(locked: Seat) -> str:
        if character:
            locked.require_control(character)
        if revoke:
            shares_of(locked, character).delete()
            live.recheck(locked.campaign.pk)
        elif not shares_of(locked, character).exists():
            Share.objects.create(campaign=locked.campaign, character_id=character)
        return f"The link to {what} is {'revoked' if revoke else 'on'}."

    user, key = user_of(request), key_of(request)
    play.change(
        user, seat.campaign.pk, work, key=key, gm_only=not character, audience=character or GM
    )
    return redraw(request, "That link no longer works." if revoke else "")


@writes
def share_display(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _switch(request, open_seat(request, campaign_id), None, "the table display")


@writes
def share_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat = access.seat_beside(user_of(request), character_id)
    character = seat.character(character_id)
    if character.is_ally:
        raise Refusal("Only a player character's sheet can be shared.")
    return _switch(request, seat, character.id, f"{character.name}'s sheet")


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
