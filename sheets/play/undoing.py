"""Turning back an event, with the rest of its exchange."""

from collections.abc import Sequence

from django.http import Http404

from rules.engine.changes import TABLE, Change, revert
from rules.engine.facts import GM, Fact
from rules.engine.game import Game
from rules.engine.refusals import Confirm, Refusal, refuse_if
from sheets import access
from sheets.access import Forbidden, Id, Seat
from sheets.models import Event, User
from sheets.play import handover, row_changes
from sheets.play.changing import CHANGE
from sheets.play.history import entry_of, facts_in, why_not_undo
from sheets.play.journal import Played, Ticket, begin, commit, locked_seat, once
from sheets.play.preparing import upkeep
from sheets.play.tangles import blocker_of, tangle_of


def undo(user: User, event_id: Id, key: str | None = None, *, confirm: bool = False) -> Played:
    """The log keeps both entries. `confirm` agrees to undo a whole tangle of exchanges."""
    ticket = Ticket(user, key, f"undo {event_id}")

    def write() -> Played:
        named = Event.objects.filter(pk=event_id).first()
        if named is None:
            raise Http404
        seat = locked_seat(lambda: _seat_for(user, named))
        exchange = sorted(Event.objects.filter(root=named.root), key=lambda event: event.number)
        _permit(user, seat, exchange)
        try:
            events, after = exchange, _before(seat, exchange)
        except Refusal:
            if (events := tangle_of(exchange)) == exchange:
                raise
            after = _before(seat, events)
            _permit_tangle(user, seat, exchange, events, confirm)
        facts = [fact for event in events for fact in facts_in(event)]
        after.facts = [
            Fact("undo", f"Undone: {f.text}", audience=f.audience) for f in _leads(events)
        ]
        Event.objects.filter(root__in={event.root for event in events}).update(undone=True)
        rollers = {fact.subject: None for fact in facts if fact.roll and fact.audience != GM}
        involved = [fact.subject for fact in facts if fact.subject in after.characters]
        played = commit(ticket, seat, after, "undo", involved, rollers, actor=exchange[0].actor)
        if any(row_changes.split(event.changes)[1] or upkeep.moves(event) for event in events):
            played.seat = _turn_rows_back(user, played.seat, events)
        return played

    return once(ticket, write)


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


def _permit(user: User, seat: Seat, events: Sequence[Event]) -> None:
    for event in events:
        if why := why_not_undo(seat, event):
            raise (Refusal if seat.is_gm or event.user_id == user.pk else Forbidden)(why)
    if not seat.is_gm and any(event.rolled for event in events):
        later = seat.campaign.events.filter(number__gt=events[0].number, undone=False)
        others = later.exclude(root__in={event.root for event in events})
        if others.filter(user=user, rolled=True).exists():
            raise Forbidden("You can take back only your latest roll. Ask the GM.")


def _permit_tangle(
    user: User, seat: Seat, exchange: Sequence[Event], tangle: Sequence[Event], confirm: bool
) -> None:
    try:
        _permit(user, seat, tangle)
    except Refusal:
        raise Forbidden("That is tangled up with another action. Ask the GM to undo it.") from None
    if not confirm:
        others = _leads([event for event in tangle if event not in exchange])
        named = " ".join(f"“{fact.text}”" for fact in others)
        raise Confirm(f"That can be undone only together with what cut across it: {named}")


def _before(seat: Seat, events: Sequence[Event]) -> Game:
    game = begin(seat)
    changes = [
        change
        for event in events
        for change in upkeep.despite_edits(game.table, event, row_changes.split(event.changes)[0])
    ]
    before = revert(game, _without_lapsed_prompts(game, changes))
    if blocker := blocker_of(events):
        heard = entry_of(seat, blocker).facts
        named = f": “{heard[0].text}”" if heard else "."
        raise Refusal(f"A later change is in the way{named} Undo that first.")
    return before


def _without_lapsed_prompts(game: Game, changes: Sequence[Change]) -> list[Change]:
    """Another undo may have made a decision moot, and then there is none to take away."""
    latest = {path[2]: after for path, _, after in changes if path[:-1] == [TABLE, "prompts"]}
    lapsed = [[TABLE, "prompts", key] for key, last in latest.items() if last]
    lapsed = [path for path in lapsed if path[2] not in game.table.prompts]
    return [change for change in changes if change[0] not in lapsed]


def _leads(events: Sequence[Event]) -> list[Fact]:
    """The fact that sums up each exchange, for all who heard of its start."""
    leads = []
    for root in dict.fromkeys(event.root for event in events):
        exchange = [event for event in events if event.root == root]
        facts = (fact for event in exchange for fact in facts_in(event))
        heard = [fact for fact in facts if fact.audience == exchange[0].audience]
        leads += sorted(heard, key=lambda fact: fact.kind == "turn")[:1]
    return leads


def _turn_rows_back(user: User, seat: Seat, events: Sequence[Event]) -> Seat:
    """What merely went along with an event, and has been edited since, is left as it is."""
    for event in reversed(events):
        changes = row_changes.split(event.changes)[1]
        obstacles = [row_changes.turn_back(change) for change in reversed(changes)]
        if event.action in (CHANGE, handover.HAND_OVER):
            refuse_if(obstacles[0])
        if event.action == handover.HAND_OVER:
            handover.take_back(seat.afresh(), event)
        upkeep.check_sizes(seat.campaign, changes)
    return upkeep.keep_place(user, seat.afresh())
