"""Actions, their undo, and changes that need no engine."""

from collections.abc import Callable, Iterable, Sequence
from uuid import UUID

from django.http import Http404

from rules.engine.actions.base import Action
from rules.engine.changes import revert
from rules.engine.facts import GM, Fact
from rules.engine.refusals import Refusal
from rules.engine.resolve import resolve
from sheets import access
from sheets.access import Forbidden, Id, Seat
from sheets.models import Event, User, storage
from sheets.play.history import entry_of, facts_in, why_not_undo
from sheets.play.journal import PORTRAIT, Played, Ticket, append, begin, commit, locked_seat, once
from sheets.play.row_changes import ROW, restore


def act(
    user: User,
    action: Action,
    *,
    character: Id | None = None,
    campaign: Id | None = None,
    characters: Sequence[Id] = (),
    key: str | None = None,
) -> Played:
    """Perform an action as one character or, in a campaign, on none or several."""
    actors = tuple(map(str, [character] if character else characters))
    ticket = Ticket(user, key, f"{campaign}{actors}{action.model_dump_json()}" if key else "")

    def find() -> Seat:
        return access.seat_at(user, campaign) if campaign else access.seat_beside(user, actors[0])

    def write() -> Played:
        seat = locked_seat(find)
        seat.permit(action, actors)
        after = resolve(begin(seat), action, actors)
        dice = after.dice
        details = {"undoable": action.undoable, "rolled": dice.thrown, "typed": dice.typed}
        return commit(ticket, seat, after, action.action, actors, {}, **details)

    return once(ticket, write)


def undo(user: User, event_id: Id, key: str | None = None) -> Played:
    """Turn back an event, with the rest of its exchange. The log keeps both."""
    ticket = Ticket(user, key, f"undo {event_id}")

    def write() -> Played:
        named = Event.objects.filter(pk=event_id).first()
        if named is None:
            raise Http404
        seat = locked_seat(lambda: _seat_for(user, named))
        exchange = sorted(Event.objects.filter(root=named.root), key=lambda event: event.number)
        for event in exchange:
            if why := why_not_undo(seat, event):
                raise (Refusal if seat.is_gm or event.user_id == user.pk else Forbidden)(why)
        if not seat.is_gm and any(event.rolled for event in exchange):
            later = seat.campaign.events.filter(number__gt=exchange[0].number, undone=False)
            if later.filter(user=user, rolled=True).exclude(root=named.root).exists():
                raise Forbidden("You can take back only your latest roll. Ask the GM.")
        changes = [change for event in exchange for change in event.changes]
        after = revert(begin(seat), [each for each in changes if each[0][0] not in (PORTRAIT, ROW)])
        restore(changes)
        facts = [fact for event in exchange for fact in facts_in(event)]
        after.facts = _undo_notice(facts, exchange[0].audience)
        Event.objects.filter(root=named.root).update(undone=True)
        rollers = {fact.subject: None for fact in facts if fact.roll and fact.audience != GM}
        involved = [fact.subject for fact in facts if fact.subject in after.characters]
        played = commit(ticket, seat, after, "undo", involved, rollers, actor=exchange[0].actor)
        for path, picture, _ in changes:
            if path[0] == PORTRAIT:
                storage.give_portrait(played.seat.loaded, path[1], UUID(picture))
        return played

    return once(ticket, write)


def _undo_notice(facts: list[Fact], audience: str) -> list[Fact]:
    """Those who heard of an event hear that it is undone."""
    heard = [fact for fact in facts if fact.audience == audience]
    headlines = sorted(heard, key=lambda fact: fact.kind == "turn")[:1]
    return [Fact("undo", f"Undone: {fact.text}", audience=audience) for fact in headlines]


def _seat_for(user: User, event: Event) -> Seat:
    try:
        seat = access.seat_at(user, event.campaign_id or event.pk)
    except Http404:
        if event.user_id != user.pk:
            raise
        raise Refusal("That happened in another campaign, so it cannot be undone.") from None
    if not entry_of(seat, event).facts and event.user_id != user.pk:
        raise Http404
    return seat


def change(
    user: User,
    campaign: Id,
    work: Callable[[Seat], str | None],
    *,
    key: str | None = None,
    gm_only: bool = True,
    audience: str = GM,
    about: Iterable[Id] = (),
) -> Played:
    """Run `work` under the campaign's lock, for what the engine does not hold.

    It gives the line for the log, or None for no line. Such a change cannot be undone.
    """
    ticket = Ticket(user, key, f"change {campaign}")

    def write() -> Played:
        seat = locked_seat(lambda: access.seat_at(user, campaign))
        if gm_only:
            seat.require_gm()
        line = work(seat)
        seat.campaign.refresh_from_db()
        facts = [Fact("note", line, audience=audience)] if line else []
        return append(ticket, seat.afresh(), "change", facts, about)

    return once(ticket, write)
