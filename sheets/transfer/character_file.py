"""The character file. Run as a program, this prints its JSON Schema."""

import json
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.engine import limits
from rules.engine.content import Armor, CharacterClass, Item, Skill, Weapon
from rules.engine.schema import (
    Bux,
    Description,
    Label,
    Name,
    Note,
    Notes,
    Quantity,
    Schema,
    Slug,
    slug_of,
)
from rules.engine.state import Mark
from rules.engine.terms import STATS, BasicSkill, Standing, Stat, Status


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _not_a_truth(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Give a whole number.")
    return value


AnyCase = BeforeValidator(_lower)
Number = Annotated[int, Field(ge=-(10**12), le=10**12), BeforeValidator(_not_a_truth)]
SlugOrName = Annotated[
    str,
    Field(min_length=1, max_length=170),
    AfterValidator(lambda text: slug_of(text.rpartition("/")[2] or text)),
]
GearId = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Statuses = Annotated[tuple[Annotated[Status, AnyCase], ...], Field(max_length=20)]


class Part(Schema):
    @model_validator(mode="before")
    @classmethod
    def _as_typed_by_hand(cls, data: Any) -> Any:
        """Keys come in any case, and a null is a key left out."""
        if not isinstance(data, dict):
            return data
        return {_lower(key): value for key, value in data.items() if value is not None}


class PoolPart(Part):
    current: Number | None = None
    max: Number | None = None

    def figures(self, starting: int) -> tuple[int, int]:
        most = starting if self.max is None else self.max
        return most if self.current is None else self.current, most


class CrystalPart(Part):
    slug: SlugOrName = Field(alias="class")
    active: bool = True
    skills: tuple[SlugOrName, ...] = Field((), max_length=50)
    credited: tuple[Slug, ...] | None = Field(None, max_length=50)
    """Skills that came free from another crystal."""
    homebrew: CharacterClass | None = None


class WeaponPart(Weapon, Part):
    id: GearId | None = None
    equipped: bool = True


class ArmorPart(Armor, Part):
    id: GearId | None = None
    equipped: bool = True


class ItemPart(Part):
    """An item of the catalog or, with only a name, a thing of one's own."""

    id: GearId | None = None
    item: SlugOrName | None = None
    name: Name | None = None
    quantity: Quantity = 1
    price: Bux | None = None
    used: int = Field(0, ge=0, le=99)
    note: Note = ""
    homebrew: Item | None = None


class SheetPart(Part):
    """What player characters and allies both have."""

    id: Any = Field(None, exclude=True)
    url: Any = Field(None, exclude=True)
    """The API adds these two; an import ignores them."""
    name: Name
    description: Description = ""
    notes: Notes = ""
    standing: Annotated[Standing, AnyCase] = "active"
    stats: dict[Annotated[Stat, AnyCase], Number] = Field(min_length=len(STATS))
    hp: PoolPart = PoolPart()
    sp: PoolPart = PoolPart()
    bux: Number | None = None
    statuses: Statuses = ()
    activated: Statuses = ()
    checks_due: bool = False
    marks: tuple[Mark, ...] = Field((), max_length=limits.MAX_MARKS)
    custom_skills: tuple[SlugOrName | Skill, ...] = Field((), max_length=limits.MAX_CUSTOM_SKILLS)
    choices: dict[Slug, Label] = Field({}, max_length=200)
    weapons: tuple[WeaponPart, ...] | None = Field(None, max_length=limits.MAX_GEAR)
    armor: tuple[ArmorPart, ...] = Field((), max_length=limits.MAX_GEAR)
    items: tuple[ItemPart, ...] | None = Field(None, max_length=limits.MAX_GEAR)
    portrait: str | None = Field(None, description="A picture, in base64.")


class CharacterFile(SheetPart):
    """A Terra Machina character. Omitted parts default to those of a new character."""

    format: Literal["terramachina.character"] = "terramachina.character"
    version: Literal[1] = 1
    level: Number = 1
    xp: Number = 0
    skills: dict[Annotated[BasicSkill, AnyCase], Number] = {}
    crystals: tuple[CrystalPart, ...] = Field(min_length=1, max_length=limits.MAX_CRYSTALS)
    allies: tuple[SheetPart, ...] = Field((), max_length=limits.MAX_ALLIES)


if __name__ == "__main__":
    print(json.dumps(CharacterFile.model_json_schema(), indent=1))
