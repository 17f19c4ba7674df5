"""Drawing a scenario's map, and taking the party through it."""

from typing import ClassVar, Literal
from uuid import UUID

from django.db.models import Q
from pydantic import Field

from rules.engine.actions import campaign
from rules.engine.actions.trade import Stock
from rules.engine.refusals import Invalid, Refusal
from rules.engine.schema import Description, Name
from rules.preparing import MAX_AREAS, MAX_PASSAGES, Treasure
from sheets import limits
from sheets.atlas import Atlas
from sheets.models import Area, Passage
from sheets.play.preparing.base import Desk, Edit, Offer, next_position


class AddScenario(Edit):
    action: Literal["add_scenario"] = "add_scenario"
    name: Name
    goal: Description = ""

    makes: ClassVar[bool] = True

    def apply(self, desk: Desk) -> None:
        scenarios = desk.seat.campaign.scenarios
        limits.CAMPAIGN_RECORDS.check(scenarios.count())
        position = next_position(scenarios.all())
        scenarios.create(id=desk.new_id, name=self.name, goal=self.goal, position=position)


class DeleteScenario(Edit):
    """Its encounters are kept, in no area."""

    action: Literal["delete_scenario"] = "delete_scenario"
    scenario: UUID

    def apply(self, desk: Desk) -> None:
        desk.delete(desk.scenario(self.scenario))


class EndScenario(Edit):
    """Asks for the rolls that keep allies. Entering one of its areas opens it again."""

    action: Literal["end_scenario"] = "end_scenario"
    scenario: UUID

    def apply(self, desk: Desk) -> None:
        scenario = desk.scenario(self.scenario)
        desk.act(campaign.EndScenario(name=scenario.name))
        desk.mark(scenario, "ended", True)


def _between(area: Area, other: Area) -> Q:
    return Q(start=area, end=other) | Q(start=other, end=area)


def _join(area: Area, other: Area, *, secret: bool = False) -> None:
    if area == other or area.scenario_id != other.scenario_id:
        raise Invalid("A passage joins two different areas of one scenario.", "to")
    passages = area.scenario.passages
    if not passages.filter(_between(area, other)).update(secret=secret):
        if passages.count() >= MAX_PASSAGES:
            raise Refusal(f"A scenario has at most {MAX_PASSAGES} passages.")
        passages.create(start=area, end=other, secret=secret)


class AddArea(Edit):
    action: Literal["add_area"] = "add_area"
    scenario: UUID
    name: Name
    safe: bool = True
    lodging: bool = False
    to: UUID | None = None
    """The area that it is joined to."""

    makes: ClassVar[bool] = True

    def apply(self, desk: Desk) -> None:
        areas = desk.scenario(self.scenario).areas
        if areas.count() >= MAX_AREAS:
            raise Refusal(f"A scenario has at most {MAX_AREAS} areas. Start another.")
        fields = self.model_dump(include={"name", "safe", "lodging"})
        area = areas.create(id=desk.new_id, position=next_position(areas.all()), **fields)
        if self.to:
            _join(desk.area(self.to), area)


class AreaEdit(Edit):
    area: UUID

    def apply(self, desk: Desk) -> None:
        area = desk.area(self.area)
        self.change(desk, area)
        area.save()

    def change(self, desk: Desk, area: Area) -> None:
        raise NotImplementedError


class ChangeArea(AreaEdit):
    """Whatever is left out stays as it is."""

    action: Literal["change_area"] = "change_area"
    safe: bool | None = None
    lodging: bool | None = None
    revealed: bool | None = None

    def change(self, desk: Desk, area: Area) -> None:
        for name, value in self.model_dump(exclude={"action", "area"}, exclude_none=True).items():
            setattr(area, name, value)


class DeleteArea(Edit):
    """Its encounters are kept, in no area."""

    action: Literal["delete_area"] = "delete_area"
    area: UUID

    def apply(self, desk: Desk) -> None:
        desk.delete(desk.area(self.area))


class JoinAreas(AreaEdit):
    action: Literal["join_areas"] = "join_areas"
    to: UUID
    secret: bool = False

    def change(self, desk: Desk, area: Area) -> None:
        _join(area, desk.area(self.to), secret=self.secret)


class PartAreas(AreaEdit):
    action: Literal["part_areas"] = "part_areas"
    to: UUID

    def change(self, desk: Desk, area: Area) -> None:
        Passage.objects.filter(_between(area, desk.area(self.to))).delete()


class EnterArea(AreaEdit):
    """Move the party, which calls for status checks. The GM may skip any distance."""

    action: Literal["enter_area"] = "enter_area"

    def change(self, desk: Desk, area: Area) -> None:
        desk.act(campaign.MoveParty(place=Atlas.of(area.scenario).place(area)))
        desk.mark(area.scenario, "ended", False)


class AddTreasure(AreaEdit, Offer):
    action: Literal["add_treasure"] = "add_treasure"

    def change(self, desk: Desk, area: Area) -> None:
        area.treasure = (*area.treasure, Treasure(**dict(self.goods(desk))))


class TreasureEdit(AreaEdit):
    piece: int = Field(ge=0)
    """Its position in the area."""

    def change(self, desk: Desk, area: Area) -> None:
        treasure = list(area.treasure)
        if self.piece >= len(treasure):
            raise Refusal("That treasure is no longer there.")
        treasure[self.piece : self.piece + 1] = self.replace(desk, treasure[self.piece])
        was, area.treasure = area.hoard, treasure
        desk.remember(area, "hoard", was)

    def replace(self, desk: Desk, piece: Treasure) -> list[Treasure]:
        raise NotImplementedError


class RemoveTreasure(TreasureEdit):
    action: Literal["remove_treasure"] = "remove_treasure"

    def replace(self, desk: Desk, piece: Treasure) -> list[Treasure]:
        return []


class GiveTreasure(TreasureEdit):
    """Put it in the party stash."""

    action: Literal["give_treasure"] = "give_treasure"
    again: bool = False

    def replace(self, desk: Desk, piece: Treasure) -> list[Treasure]:
        if piece.found and not self.again:
            raise Refusal("The party has already found that.")
        desk.act(Stock(**piece.model_dump(exclude={"found"})))
        return [piece.model_copy(update={"found": True})]
