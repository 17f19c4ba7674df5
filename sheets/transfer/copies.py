"""Duplicating a character, by way of its file."""

from rules.engine.limits import MAX_NAME
from sheets import access
from sheets.access import Id
from sheets.models import User
from sheets.play import Played
from sheets.transfer.characters import export_character, import_character

_SUFFIX = " (copy)"


def duplicate(user: User, character: Id, *, here: bool = False, key: str | None = None) -> Played:
    """A copy doubles the gear and bux, so only the GM can put one in the same campaign."""
    seat = access.seat_beside(user, character)
    seat.require_control(character)
    if here:
        seat.require_gm()
    file = export_character(seat, character)
    file["name"] = file["name"][: MAX_NAME - len(_SUFFIX)] + _SUFFIX
    return import_character(user, file, campaign=seat.campaign.pk if here else None, key=key)
