"""Exchanges that took turns at the same values, so that none can be undone before the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from uuid import UUID

from sheets.models import Event

NEARBY = 100
"""How many events to either side are looked at. An exchange is over long before that."""

Path = tuple[str, ...]


def tangle_of(exchange: Sequence[Event]) -> list[Event]:
    """The exchange and all that both block it and are blocked by it, oldest event first."""
    first, last = exchange[0], exchange[-1]
    standing = Event.objects.filter(campaign=first.campaign_id, undoable=True, undone=False)
    nearby = standing.filter(number__range=(first.number - NEARBY, first.number + NEARBY))
    if last.number > first.number + NEARBY:
        nearby |= standing.filter(number__range=(last.number - NEARBY, last.number))
    events = list(standing.filter(root__in=nearby.values("root")).order_by("number"))
    paths = {event: {tuple(path) for path, _, _ in event.changes} for event in events}
    within = {event: _with_parents(paths[event]) for event in events}
    blockers: defaultdict[UUID, set[UUID]] = defaultdict(set)
    blocked: defaultdict[UUID, set[UUID]] = defaultdict(set)
    for earlier, later in combinations(events, 2):
        if paths[earlier] & within[later] or paths[later] & within[earlier]:
            blockers[earlier.root].add(later.root)
            blocked[later.root].add(earlier.root)
    tangled = _reached(first.root, blockers) & _reached(first.root, blocked)
    return [event for event in events if event.root in tangled]


def _with_parents(paths: set[Path]) -> set[Path]:
    return {path[: end + 1] for path in paths for end in range(len(path))}


def _reached(start: UUID, links: Mapping[UUID, set[UUID]]) -> set[UUID]:
    reached, frontier = {start}, {start}
    while frontier := {each for root in frontier for each in links[root]} - reached:
        reached |= frontier
    return reached
