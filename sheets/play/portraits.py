"""Changing a character's portrait."""

from rules.engine.facts import TABLE
from sheets import access, pictures
from sheets.access import Id, Seat
from sheets.models import Character, User
from sheets.play.changing import Undoable, change
from sheets.play.journal import Played
from sheets.play.row_changes import changed


def set_portrait(user: User, character: Id, webp: bytes | None, key: str | None = None) -> Played:
    def replace(seat: Seat) -> Undoable:
        seat.require_control(character)
        row = Character.objects.get(pk=character)
        old, row.portrait = row.portrait_id, None
        row.save(update_fields=["portrait"])
        pictures.set_aside(old)
        if webp:
            row.portrait = pictures.store(user, webp)
            row.save(update_fields=["portrait"])
        line = f"{row.name} has {'a new' if webp else 'no'} portrait."
        return Undoable(line, [changed(row, "portrait_id", old)], row.pk)

    campaign = access.seat_beside(user, character).campaign.pk
    return change(
        user, campaign, replace, key=key, gm_only=False, audience=TABLE, about=[character]
    )
