"""What all changes to the GM's preparations share. Pages and the API parse into the same types."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeVar
from uuid import UUID

from django.db.models import Max, QuerySet
from django.shortcuts import get_object_or_404

from rules.compendium import folded
from rules.engine.actions.base import Action
from rules.engine.actions.trade import Goods
from rules.engine.refusals import Invalid
from rules.engine.schema import Bux, Name, Notes, Quantity, Schema
from rules.engine.texts import rewrite
from sheets.access import Seat
from sheets.models import Area, Encounter, Scenario, User
from sheets.models.preparations import Prepared
from sheets.play import row_changes
from sheets.play.acting import act
from sheets.play.changing import Undoable
from sheets.play.journal import Played
from sheets.play.preparing.upkeep import PLACE, is_on_a_map

Row = TypeVar("Row", bound=Prepared)


@dataclass
class Desk:
    """The GM's locked campaign. Whatever belongs to another is not found."""

    user: User
    seat: Seat
    new_id: UUID
    """For whatever the change makes."""
    played: list[Played] = field(default_factory=list)
    deletion: Undoable | None = None

    @property
    def areas(self) -> QuerySet[Area]:
        return Area.objects.filter(scenario__campaign=self.seat.campaign).select_related("scenario")

    def scenario(self, key: UUID) -> Scenario:
        return get_object_or_404(self.seat.campaign.scenarios, pk=key)

    def area(self, key: UUID) -> Area:
        return get_object_or_404(self.areas, pk=key)

    def encounter(self, key: UUID) -> Encounter:
        return get_object_or_404(self.seat.campaign.encounters, pk=key)

    def act(self, action: Action) -> None:
        self.played.append(act(self.user, action, campaign=self.seat.campaign.pk))

    def mark(self, row: Prepared, field: str, value: object) -> None:
        before = getattr(row, field)
        setattr(row, field, value)
        row.save(update_fields=[field])
        self.remember(row, field, before)

    def remember(self, row: Prepared, field: str, before: object) -> None:
        """If this change took an action, undoing the action sets the field back."""
        if self.played:
            event = self.played[-1].event
            event.changes.append(row_changes.changed(row, field, before))
            event.save(update_fields=["changes"])

    def delete(self, row: Prepared) -> None:
        """Undo brings it back and, if the party stood there, the party too."""
        place = self.seat.game.table.place if is_on_a_map(self.seat) else None
        changes = row_changes.delete(type(row)._default_manager.filter(pk=row.pk))
        if place and not is_on_a_map(self.seat):
            changes.insert(0, (PLACE, place.model_dump(mode="json"), None))
        self.deletion = Undoable(f"The {row._meta.verbose_name} “{row.name}” is deleted.", changes)


def next_position(rows: QuerySet[Row]) -> int:
    last: int | None = rows.aggregate(last=Max("position"))["last"]
    return 0 if last is None else last + 1


class Edit(Schema):
    action: str

    makes: ClassVar[bool] = False
    """Whether it makes something that has an id."""

    def apply(self, desk: Desk) -> None:
        raise NotImplementedError


class Offer(Edit):
    """Treasure or loot, as a GM types it."""

    what: Name | None = None
    """An item's name or slug; anything else is an item of the GM's own."""
    quantity: Quantity = 1
    bux: Bux = 0

    def goods(self, desk: Desk) -> Goods:
        if not (self.what or self.bux):
            raise Invalid("Name an item, or some bux.", "what")
        wanted, items = folded(self.what or ""), desk.seat.campaign.catalog.items.values()
        slug = next((each.slug for each in items if wanted in (each.slug, folded(each.name))), None)
        name = None if slug else self.what
        return Goods(item=slug, name=name, quantity=self.quantity, bux=self.bux)


class Write(Edit):
    """Change a text. `was` is the text that the edit started from."""

    action: Literal["write"] = "write"
    kind: Literal["scenario", "area", "encounter"]
    id: UUID
    field: Literal["name", "goal", "description", "notes"]
    text: str
    was: Notes | None = None

    def apply(self, desk: Desk) -> None:
        row: Prepared = getattr(desk, self.kind)(self.id)
        if not hasattr(row, self.field):
            raise Invalid(f"That {self.kind} has no {self.field}.", "field")
        rewrite(row, self.field, self.text, self.was)
        row.save(update_fields=[self.field])
