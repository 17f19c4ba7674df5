"""Which events stand in the way of an undo: later ones that changed the same values.

Exchanges that took turns at those values are a tangle, in which none can be undone first.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from sheets.models import Event
from sheets.play.changing import CHANGE
from sheets.play.preparing.upkeep import PLACE, ends_of_passages

NEARBY = 100
"""How many events to either side are looked at. An exchange is over long before that."""


class _Footprint(NamedTuple):
    paths: set[tuple[str, ...]]
    with_parents: set[tuple[str, ...]]

    @classmethod
    def of(cls, event: Event) -> "_Footprint":
        paths = {tuple(path) for path, _, _ in event.changes}
        if event.action == CHANGE:  # A deleted area comes back wherever the party has gone.
            paths.discard(tuple(PLACE))
            paths.update(ends_of_passages(event.changes))
        return cls(paths, {path[: end + 1] for path in paths for end in range(len(path))})

    def overlaps(self, other: "_Footprint") -> bool:
        return bool(self.paths & other.with_parents or other.paths & self.with_parents)


def blocker_of(events: Sequence[Event]) -> Event | None:
    """Values alone do not show one: a turn comes round again, and HP can return to a figure."""
    later = _standing(events[0]).filter(number__gt=events[0].number).order_by("number")
    others = later.exclude(root__in={event.root for event in events})[:NEARBY]
    own = {event.number: _Footprint.of(event) for event in events}
    for other in reversed(others):
        its = _Footprint.of(other)
        if any(its.overlaps(each) for number, each in own.items() if number < other.number):
            return other
    return None


def tangle_of(exchange: Sequence[Event]) -> list[Event]:
    """The exchange and all that both block it and are blocked by it, oldest event first."""
    first, last = exchange[0], exchange[-1]
    standing = _standing(first)
    nearby = standing.filter(number__range=(first.number - NEARBY, first.number + NEARBY))
    if last.number > first.number + NEARBY:
        nearby |= standing.filter(number__range=(last.number - NEARBY, last.number))
    events = list(standing.filter(root__in=nearby.values("root")).order_by("number"))
    footprints = {event: _Footprint.of(event) for event in events}
    blockers: defaultdict[UUID, set[UUID]] = defaultdict(set)
    blocked: defaultdict[UUID, set[UUID]] = defaultdict(set)
    for earlier, later in combinations(events, 2):
        if footprints[earlier].overlaps(footprints[later]):
            blockers[earlier.root].add(later.root)
            blocked[later.root].add(earlier.root)
    tangled = _reached(first.root, blockers) & _reached(first.root, blocked)
    return [event for event in events if event.root in tangled]


def _standing(beside: Event) -> QuerySet[Event]:
    return Event.objects.filter(campaign=beside.campaign_id, undoable=True, undone=False)


def _reached(start: UUID, links: Mapping[UUID, set[UUID]]) -> set[UUID]:
    reached, frontier = {start}, {start}
    while frontier := {each for root in frontier for each in links[root]} - reached:
        reached |= frontier
    return reached
