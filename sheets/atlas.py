"""A scenario as a map: whole for the GM, and for players only what they have discovered."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from rules.engine.table import Place, Table
from rules.geometry.maps import Layout, lay_out
from sheets.models import Area, Campaign, Passage, Scenario
from sheets.models.prepared import prepared

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def area_ids(places: Iterable[str]) -> list[UUID]:
    """A script can move the party to a place of its own naming, which is on no map."""
    return [UUID(place) for place in places if _UUID.fullmatch(place)]


def area_at(place: Place | None) -> list[UUID]:
    """The id of the area where the party stands, or none."""
    return area_ids([place.id] if place else [])


@prepared
def _areas(scenario: UUID) -> QuerySet[Area]:
    return Area.objects.filter(scenario=scenario)


@prepared
def _passages(scenario: UUID) -> QuerySet[Passage]:
    return Passage.objects.filter(scenario=scenario)


@prepared
def _scenarios(campaign: UUID, area: UUID) -> QuerySet[Scenario]:
    return Scenario.objects.filter(campaign=campaign, areas=area)


@dataclass
class Atlas:
    scenario: Scenario
    areas: dict[UUID, Area]
    passages: list[Passage]

    @classmethod
    def of(cls, scenario: Scenario) -> "Atlas":
        areas = {area.pk: area for area in _areas(scenario.pk)}
        for area in areas.values():
            area.scenario = scenario
        return cls(scenario, areas, _passages(scenario.pk))

    @cached_property
    def layout(self) -> Layout[UUID]:
        return lay_out(list(self.areas), [(each.start_id, each.end_id) for each in self.passages])

    def find(self, place: str) -> Area | None:
        return next((self.areas.get(key) for key in area_ids([place])), None)

    def exits(self, area: Area) -> dict[UUID, Passage]:
        """By the area that each leads to."""
        onward = {each.end_id: each for each in self.passages if each.start_id == area.pk}
        return onward | {each.start_id: each for each in self.passages if each.end_id == area.pk}

    def neighbours(self, area: Area) -> list[Area]:
        exits = self.exits(area)
        return [each for each in self.areas.values() if each.pk in exits]

    def place(self, area: Area) -> Place:
        """The area as the engine knows it."""
        restful = area.safe and all(each.safe for each in self.neighbours(area))
        return Place(
            id=str(area.pk), name=area.name, safe=area.safe, restful=restful, lodging=area.lodging
        )

    def discovered(self, explored: Collection[str]) -> "Atlas":
        """Laid out afresh, so that no gap in the map betrays what is missing."""
        areas = {key: a for key, a in self.areas.items() if a.revealed or str(key) in explored}
        passages = [
            each
            for each in self.passages
            if not each.secret and each.start_id in areas and each.end_id in areas
        ]
        return Atlas(self.scenario, areas, passages)


def _holds(place: Place | None) -> Exists:
    return Exists(Area.objects.filter(scenario=OuterRef("pk"), pk__in=area_at(place)))


def scenario_in_play(campaign: Campaign, place: Place | None) -> Scenario | None:
    """The one that the party is in, or else the next that has not been played."""
    scenarios = campaign.scenarios.annotate(here=_holds(place))
    return scenarios.filter(Q(here=True) | Q(ended=False)).order_by("-here", "position").first()


def known_scenarios(campaign: Campaign, table: Table) -> list[Scenario]:
    """Those of which the party has discovered anything; first, the one that it is in."""
    seen = Q(revealed=True) | Q(pk__in=area_ids(table.explored))
    known = campaign.scenarios.filter(Exists(Area.objects.filter(seen, scenario=OuterRef("pk"))))
    return list(known.annotate(here=_holds(table.place)).order_by("-here", "ended", "-position"))


def scenario_at(campaign: Campaign, place: Place | None) -> Scenario | None:
    """The one whose map has that place."""
    return next((found for area in area_at(place) for found in _scenarios(campaign.pk, area)), None)


def current_map(campaign: Campaign, table: Table) -> Atlas | None:
    """What the players know of the scenario that they are in."""
    scenario = scenario_at(campaign, table.place)
    return Atlas.of(scenario).discovered(table.explored) if scenario else None
