"""A scenario as a map: whole for the GM, and for players only what they have discovered."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from rules.engine.table import Place
from rules.maps import Layout, lay_out
from sheets.models import Area, Passage, Scenario


@dataclass
class Atlas:
    scenario: Scenario
    areas: dict[UUID, Area]
    passages: list[Passage]

    @classmethod
    def of(cls, scenario: Scenario) -> "Atlas":
        areas = {area.pk: area for area in scenario.areas.all()}
        return cls(scenario, areas, list(scenario.passages.all()))

    @cached_property
    def layout(self) -> Layout[UUID]:
        return lay_out(list(self.areas), [(each.start_id, each.end_id) for each in self.passages])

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
