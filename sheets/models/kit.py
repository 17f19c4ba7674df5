"""A character's kit: Class Crystals, their skills, custom skills and the inventory."""

from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from pydantic import ValidationError as SchemaError

from rules.book import book
from rules.engine import content, limits, state
from rules.engine.legality import why_not_held, why_not_reached
from rules.engine.schema import Schema, explain
from rules.engine.terms import DICE
from sheets.models.characters import Character, between, new_stamp


class Part(models.Model):
    """Saving one asks the engine first, and tells the sheet that its kit changed."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        try:
            fault = self.fault()
        except SchemaError as error:
            fault = explain(error)
        if fault:
            raise ValidationError(fault)
        super().save(*args, **kwargs)
        self.holder().update(kit_stamp=new_stamp())

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self.holder().update(kit_stamp=new_stamp())
        return super().delete(*args, **kwargs)

    def holder(self) -> models.QuerySet[Character]:
        return Character.objects.filter(pk=vars(self)["character_id"])

    def fault(self) -> str | None:
        raise NotImplementedError


class Crystal(Part):
    character = models.ForeignKey(Character, models.CASCADE, related_name="crystals")
    slug = models.CharField(max_length=80, help_text="The class.")
    slot = models.IntegerField(null=True, help_text="Empty while it is swapped out.")
    homebrew = models.JSONField(null=True, help_text="The class, if it is not from the book.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "slug"], name="one_crystal_per_class"),
            models.UniqueConstraint(fields=["character", "slot"], name="one_crystal_per_slot"),
            models.CheckConstraint(
                condition=Q(slot=None) | Q(slot__in=list(limits.CRYSTAL_SLOTS)),
                name="three_active_crystals",
            ),
        ]

    @property
    def taught_by(self) -> content.CharacterClass | None:
        if self.homebrew:
            return content.CharacterClass.model_validate(self.homebrew)
        return book().classes.get(self.slug)

    def fault(self) -> str | None:
        others = dict(self.character.crystals.exclude(pk=self.pk).values_list("slug", "slot"))
        if (taught_by := self.taught_by) is None:
            return f"There is no class called “{self.slug}”."
        if self.character.leader_id:
            return "An ally has no class."
        if self.slot is not None and self.slot not in {*limits.CRYSTAL_SLOTS} - {*others.values()}:
            return f"At most {limits.MAX_ACTIVE_CRYSTALS} crystals can be active, one to a slot."
        return why_not_held(book(), taught_by, others) if self._state.adding else None


class ClassSkill(Part):
    crystal = models.ForeignKey(Crystal, models.CASCADE, related_name="skills")
    slug = models.CharField(max_length=80)
    credited = models.BooleanField(default=False, help_text="Another crystal had taught it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["crystal", "slug"], name="learned_once")]

    def holder(self) -> models.QuerySet[Character]:
        return Character.objects.filter(pk=self.crystal.character_id)

    def fault(self) -> str | None:
        known = set(self.crystal.skills.exclude(pk=self.pk).values_list("slug", flat=True))
        taught_by = self.crystal.taught_by
        assert taught_by is not None
        return why_not_reached(taught_by, known, self.slug)


class Keyed(Part):
    """A row that mirrors one engine value, column for field."""

    character = models.ForeignKey(Character, models.CASCADE)
    key = models.CharField(max_length=80)
    schema: ClassVar[type[Schema]]

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="%(class)s_key")]

    @classmethod
    def columns_of(cls, value: Schema) -> dict[str, Any]:
        return value.model_dump(mode="json", exclude={"type"})

    def value(self) -> Schema:
        fields = self.schema.model_fields.keys() - {"type"}
        return self.schema.model_validate({name: getattr(self, name) for name in fields})

    def fault(self) -> None:
        self.value()


class CustomSkill(Keyed):
    definition = models.JSONField()

    schema = content.Skill

    class Meta(Keyed.Meta):
        default_related_name = "custom_skills"

    @classmethod
    def columns_of(cls, value: Schema) -> dict[str, Any]:
        return {"definition": value.model_dump(mode="json")}

    def value(self) -> Schema:
        return self.schema.model_validate(self.definition)


class Gear(Keyed):
    name = models.CharField(max_length=limits.MAX_NAME)
    note = models.TextField(blank=True)
    price = models.PositiveIntegerField(default=0, help_text="What one cost, or is worth.")

    class Meta(Keyed.Meta):
        abstract = True


class Weapon(Gear):
    kind = models.CharField(max_length=12, default="other")
    die = models.IntegerField(default=4)
    hands = models.IntegerField(default=1)
    ranged = models.BooleanField(default=False)
    bonus = models.IntegerField(default=0)
    elements = models.JSONField(default=list)
    statuses = models.JSONField(default=list)
    piercing = models.BooleanField(default=False)
    equipped = models.BooleanField(default=False)
    until = models.CharField(max_length=5, null=True)

    schema = content.Weapon

    class Meta(Gear.Meta):
        default_related_name = "weapons"
        constraints = [
            *Keyed.Meta.constraints,
            between("hands", 1, 2),
            between("bonus", 0, limits.MAX_WEAPON_BONUS),
            models.CheckConstraint(condition=Q(die__in=list(DICE)), name="a_real_die"),
        ]


class Armor(Gear):
    rating = models.IntegerField(default=0)
    elements = models.JSONField(default=list)
    equipped = models.BooleanField(default=False)

    schema = content.Armor

    class Meta(Gear.Meta):
        default_related_name = "armor_pieces"
        constraints = [*Keyed.Meta.constraints, between("rating", 0, limits.MAX_PIECE_ARMOR)]


class Stack(Gear):
    item = models.CharField(max_length=80, null=True, help_text="Its slug in the catalog.")
    quantity = models.IntegerField(default=1)
    used = models.PositiveIntegerField(default=0)
    homebrew = models.JSONField(null=True, help_text="The item, if it is not from the book.")

    schema = state.Stack

    class Meta(Gear.Meta):
        default_related_name = "stacks"
        constraints = [*Keyed.Meta.constraints, between("quantity", 1, limits.MAX_QUANTITY)]
