"""Links for other people: the invitation, the table display, one sheet, and a guest's way back.

A write answers by way of the read, which checks access: a repeated key skips the write's own check.
"""

from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from rules.engine.refusals import Refusal
from sheets import access, play
from sheets.access import Seat
from sheets.api.frame import caller
from sheets.api.shapes import Json
from sheets.links import link_to, share_link
from sheets.models import ReturnLink
from sheets.play import key_of, seating, sharing

router = Router(tags=["links"])


def _shared(request: HttpRequest, seat: Seat, character: UUID | None = None) -> Json:
    link = share_link(request, seat, str(character) if character else None)
    return {"url": link and link.address}


@router.get("campaigns/{id}/invitation")
def get_invitation(request: HttpRequest, id: UUID) -> Json:
    token = access.gm_seat_at(caller(request), id).campaign.invitation
    return {"invitation": token, "url": link_to(request, "join", token).address}


@router.post("campaigns/{id}/invitation")
def renew_invitation(request: HttpRequest, id: UUID) -> Json:
    """The old link stops working."""
    play.change(caller(request), id, seating.renew_invitation, key=key_of(request))
    return get_invitation(request, id)


@router.get("campaigns/{id}/display")
def get_display(request: HttpRequest, id: UUID) -> Json:
    """The read-only table display's `url`, or null while it is off."""
    return _shared(request, access.gm_seat_at(caller(request), id))


@router.post("campaigns/{id}/display")
def share_display(request: HttpRequest, id: UUID) -> Json:
    sharing.share_display(caller(request), id, on=True, key=key_of(request))
    return get_display(request, id)


@router.delete("campaigns/{id}/display")
def revoke_display(request: HttpRequest, id: UUID) -> Json:
    sharing.share_display(caller(request), id, on=False, key=key_of(request))
    return get_display(request, id)


@router.get("characters/{id}/share")
def get_share(request: HttpRequest, id: UUID) -> Json:
    """The read-only sheet's `url`, or null while it is off."""
    seat = access.seat_beside(caller(request), id)
    seat.require_control(id)
    return _shared(request, seat, id)


@router.post("characters/{id}/share")
def share_sheet(request: HttpRequest, id: UUID) -> Json:
    sharing.share_sheet(caller(request), id, on=True, key=key_of(request))
    return get_share(request, id)


@router.delete("characters/{id}/share")
def revoke_share(request: HttpRequest, id: UUID) -> Json:
    sharing.share_sheet(caller(request), id, on=False, key=key_of(request))
    return get_share(request, id)


@router.post("campaigns/{id}/members/{user_id}/return-link")
def issue_return_link(request: HttpRequest, id: UUID, user_id: UUID) -> Json:
    """Passes a locked-out guest's seat to whoever opens it. Each call replaces the last link."""
    membership = seating.member(access.gm_seat_at(caller(request), id), user_id)
    if not membership.user.is_guest:
        raise Refusal(f"{membership.user.name} has a password, and signs in with that.")
    return {"url": link_to(request, "come_back", ReturnLink.issue(membership)).address}
