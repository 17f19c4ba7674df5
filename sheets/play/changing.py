"""Changes that need no engine: notes, handouts, maps, links and seats."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from uuid import UUID, uuid4, uuid5

from rules.engine.changes import Change
from rules.engine.facts import GM, Fact
from sheets import access
from sheets.access import Id, Seat
from sheets.models import User
from sheets.play.journal import Played, Ticket, append, locked_seat, once

CHANGE = "change"


class Undoable(NamedTuple):
    """A line for the log, with the changes to rows behind it. The last is the one that it names."""

    line: str
    changes: list[Change]
    actor: UUID | None = None


def new_id(user: User, campaign: Id, key: str | None) -> UUID:
    """For whatever a change makes. A repeat of the same request is given the same one."""
    return uuid5(user.pk, f"{campaign}{key!a}") if key else uuid4()


def change(
    user: User,
    campaign: Id,
    work: Callable[[Seat], Undoable | str | None],
    *,
    key: str | None = None,
    gm_only: bool = True,
    audience: str = GM,
    about: Iterable[Id] = (),
) -> Played:
    """Run `work` under the campaign's lock. It gives the line for the log, or None for no line."""
    ticket = Ticket(user, key, f"change {campaign}")

    def write() -> Played:
        seat = locked_seat(lambda: access.seat_at(user, campaign))
        if gm_only:
            seat.require_gm()
        line = work(seat)
        details: dict[str, Any] = {}
        if isinstance(line, Undoable):
            details = {"changes": line.changes, "actor": line.actor, "undoable": True}
            line = line.line
        seat.campaign.refresh_from_db()
        facts = [Fact("note", line, audience=audience)] if line else []
        return append(ticket, seat.afresh(), CHANGE, facts, about, **details)

    return once(ticket, write)
