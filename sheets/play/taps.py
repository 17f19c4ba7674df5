"""Taps: the rolls and adjustments that make up most of an evening, and change little."""

from rules.engine.facts import TABLE
from sheets.access import Seat
from sheets.live.hub import Tap
from sheets.models import Event

_ACTIONS = ("roll", "roll_damage", "adjust")
_POOLS = ("hp", "sp", "xp", "bux")


def is_tap(event: Event) -> bool:
    """Whether it changed nothing but its own character's HP, SP, XP or bux."""
    actor = str(event.actor)
    return (
        event.action in _ACTIONS
        and event.actor is not None
        and all(path[0] == actor and path[-1] in _POOLS for path, *_ in event.changes)
        and not any(fact["kind"] in ("knockout", "revive") for fact in event.facts)
    )


def open_tap(seat: Seat, event: Event) -> Tap | None:
    """All that the other sheets need to know of an event, if it is a tap that they may hear of."""
    if not (is_tap(event) and event.audience == TABLE):
        return None
    character = seat.loaded.game.characters[str(event.actor)]
    return Tap(number=event.number, character=character.id, hp=character.hp, sp=character.sp)
