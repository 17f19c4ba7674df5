"""Turning read-only links on and off."""

from rules.engine.refusals import Refusal
from sheets import access, live
from sheets.access import Id, Seat
from sheets.links import shares_of
from sheets.models import Share, User
from sheets.play.changing import change
from sheets.play.journal import Played


def share_display(user: User, campaign: Id, *, on: bool, key: str | None = None) -> Played:
    return change(
        user, campaign, lambda seat: _switch(seat, None, "the table display", on), key=key
    )


def share_sheet(user: User, character: Id, *, on: bool, key: str | None = None) -> Played:
    def work(seat: Seat) -> str:
        seat.require_control(character)
        if (sheet := seat.character(character)).is_ally:
            raise Refusal("Only a player character’s sheet can be shared.")
        return _switch(seat, sheet.id, f"{sheet.name}’s sheet", on)

    campaign = access.seat_beside(user, character).campaign.pk
    return change(user, campaign, work, key=key, gm_only=False, audience=str(character))


def _switch(seat: Seat, character: str | None, what: str, on: bool) -> str:
    """Revoking a link also ends every page that it has open."""
    if not on:
        shares_of(seat, character).delete()
        live.recheck(seat.campaign.pk)
    elif not shares_of(seat, character).exists():
        Share.objects.create(campaign=seat.campaign, character_id=character)
    return f"The link to {what} is {'on' if on else 'revoked'}."
