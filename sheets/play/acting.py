"""Performing an engine action on a stored game."""

from collections.abc import Sequence

from rules.engine.actions.base import Action
from rules.engine.resolve import resolve
from sheets import access
from sheets.access import Id, Seat
from sheets.models import User
from sheets.play.journal import Played, Ticket, begin, commit, locked_seat, once


def act(
    user: User,
    action: Action,
    *,
    character: Id | None = None,
    campaign: Id | None = None,
    characters: Sequence[Id] = (),
    key: str | None = None,
    ask_paper: bool = False,
) -> Played:
    """Perform an action as one character or, in a campaign, on none or several.

    With `ask_paper`, a character that is played on paper is asked for its player's real dice.
    """
    actors = tuple(map(str, [character] if character else characters))
    ticket = Ticket(user, key, f"{campaign}{actors}{action.model_dump_json()}" if key else "")

    def find() -> Seat:
        return access.seat_at(user, campaign) if campaign else access.seat_beside(user, actors[0])

    def write() -> Played:
        seat = locked_seat(find)
        seat.permit(action, actors)
        asks = ask_paper and action.dice is None and not seat.cards[actors[0]].owner
        taken = action.model_copy(update={"dice": ()}) if asks else action
        after = resolve(begin(seat), taken, actors)
        dice = after.dice
        details = {"undoable": action.undoable, "rolled": dice.thrown, "typed": dice.typed}
        return commit(ticket, seat, after, action.action, actors, {}, **details)

    return once(ticket, write)
