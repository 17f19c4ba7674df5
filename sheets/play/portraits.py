"""Changing a character's portrait."""

from rules.engine.facts import TABLE
from sheets import access, pictures
from sheets.access import Id, Seat
from sheets.models import Character, Picture, User
from sheets.play.acting import change
from sheets.play.journal import Played


def set_portrait(user: User, character: Id, webp: bytes | None, key: str | None = None) -> Played:
    def replace(seat: Seat) -> str:
        seat.require_control(character)
        old = Picture.objects.filter(characters__id=character)
        old.exclude(characters__in=Character.objects.exclude(pk=character)).delete()
        new = pictures.store(user, webp) if webp else None
        Character.objects.filter(pk=character).update(portrait=new)
        return f"{seat.character(character).name} has {'a new' if new else 'no'} portrait."

    campaign = access.seat_beside(user, character).campaign.pk
    return change(
        user, campaign, replace, key=key, gm_only=False, audience=TABLE, about=[character]
    )
