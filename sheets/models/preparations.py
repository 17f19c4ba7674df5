"""What the GM prepares: scenarios, their areas and passages, and encounters."""

import uuid
from collections.abc import Iterable

from django.db import models
from pydantic import TypeAdapter

from rules.engine.actions.fights import Foe
from rules.engine.limits import MAX_NAME
from rules.preparing import Hoard, Lineup, Treasure
from sheets.models.campaigns import Campaign

_LINEUP = TypeAdapter[tuple[Foe, ...]](Lineup)
_HOARD = TypeAdapter[tuple[Treasure, ...]](Hoard)


class Prepared(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    notes = models.TextField(default="", help_text="For the GM alone.")
    position = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name


class Scenario(Prepared):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenarios")
    goal = models.TextField(default="", help_text="Players see it with their map.")
    ended = models.BooleanField(default=False)


class Area(Prepared):
    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="areas")
    description = models.TextField(default="", help_text="Players see it once it is discovered.")
    safe = models.BooleanField(default=True)
    lodging = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False, help_text="Known without having been entered.")
    hoard = models.JSONField(default=list)

    @property
    def treasure(self) -> tuple[Treasure, ...]:
        return _HOARD.validate_python(self.hoard)

    @treasure.setter
    def treasure(self, treasure: Iterable[Treasure]) -> None:
        self.hoard = _HOARD.dump_python(_HOARD.validate_python(treasure), mode="json")


class Passage(models.Model):
    """Joins two areas, both ways."""

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="passages")
    start = models.ForeignKey(Area, models.CASCADE, related_name="+")
    end = models.ForeignKey(Area, models.CASCADE, related_name="+")
    secret = models.BooleanField(default=False, help_text="Left off the players' map.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["start", "end"], name="one_passage_each"),
            models.CheckConstraint(
                condition=~models.Q(start=models.F("end")), name="passage_leads_elsewhere"
            ),
        ]


class Encounter(Prepared):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    area = models.ForeignKey(Area, models.SET_NULL, null=True, related_name="encounters")
    lineup = models.JSONField(default=list)
    fought = models.BooleanField(default=False)

    @property
    def foes(self) -> tuple[Foe, ...]:
        return _LINEUP.validate_python(self.lineup)

    @foes.setter
    def foes(self, foes: Iterable[Foe]) -> None:
        self.lineup = _LINEUP.dump_python(_LINEUP.validate_python(foes), mode="json")
