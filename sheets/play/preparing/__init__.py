"""Changes to scenarios and encounters. Defining one in these modules is all that adds it."""

from typing import NamedTuple
from uuid import UUID

from pydantic import ValidationError

from rules.engine.refusals import Refusal
from rules.engine.schema import by_action, explain
from sheets.access import Id, Seat
from sheets.models import User
from sheets.play.changing import Undoable, change, new_id
from sheets.play.journal import Played
from sheets.play.preparing import base, encounters, scenarios
from sheets.play.preparing.base import Desk, Edit
from sheets.play.preparing.upkeep import is_on_a_map, keep_place

EDITS = by_action(Edit, (base, encounters, scenarios))


class Edited(NamedTuple):
    played: Played
    news: Played | None
    """What the log has to tell: the game's action if the edit took one, or a deletion."""
    new_id: UUID


def edit(user: User, campaign: Id, wanted: Edit, key: str | None = None) -> Edited:
    made = new_id(user, campaign, key)
    news: list[Played] = []

    def work(seat: Seat) -> Undoable | None:
        desk = Desk(user, seat, made)
        on_the_map = is_on_a_map(seat)
        try:
            wanted.apply(desk)
        except ValidationError as error:
            raise Refusal(explain(error)) from error
        news.extend(desk.played)
        if on_the_map and not news:
            keep_place(user, seat)
        return desk.deletion

    played = change(user, campaign, work, key=key)
    if played.event.undoable:
        news.append(played)
    return Edited(played, news[0] if news else None, made)
