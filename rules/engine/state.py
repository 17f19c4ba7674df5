"""Characters, and what they carry.

A state object is changed only on the copy that `resolve` makes. Whatever its fields and
dictionaries hold is immutable, so that copy is shallow and cheap.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.engine import limits
from rules.engine.content import Armor, CharacterClass, Item, Skill, Weapon
from rules.engine.schema import Bux, DiceText, Label, Name, Note, Quantity, Schema, Slug
from rules.engine.terms import (
    BASIC_SKILLS,
    STAT_OF,
    BasicSkill,
    MarkKind,
    Standing,
    Stat,
    Status,
)


class Stack(Schema):
    """Items of one kind: from the catalog, or just a name."""

    type: Literal["stack"] = "stack"
    item: Slug | None = None
    name: Name
    quantity: Quantity = 1
    price: Bux = 0
    used: int = Field(0, ge=0, le=99)
    """Charges gone from the top one."""
    note: Note = ""
    homebrew: Item | None = None


Gear = Annotated[Weapon | Armor | Stack, Field(discriminator="type")]


class Crystal(Schema):
    slot: int | None = None
    """1 to 3 while it is active."""
    skills: tuple[str, ...] = ()
    credited: tuple[str, ...] = ()
    """Those of `skills` that came free, because another crystal had taught them."""
    homebrew: CharacterClass | None = None

    @property
    def active(self) -> bool:
        return self.slot is not None


class Mark(Schema):
    """A lasting effect."""

    kind: MarkKind
    source: Label
    skill: BasicSkill | None = None
    amount: int = Field(0, ge=-10, le=99)
    """A hold's Movement penalty, or the turns that a windup still needs."""
    damage: DiceText | None = None
    power: Label = ""
    """The slug of the skill that a windup releases."""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.source}" if self.kind in STACKING_MARKS else self.kind


STACKING_MARKS = frozenset({"epic", "tragic", "held"})


def worn_armor(ratings: Iterable[int]) -> int:
    return min(limits.MAX_WORN_ARMOR, sum(ratings))


@dataclass(kw_only=True)
class State:
    def copy(self) -> Self:
        fields = {
            name: value.copy() if isinstance(value, dict | State) else value
            for name, value in vars(self).items()
        }
        return type(self)(**fields)


@dataclass(kw_only=True)
class Combatant(State):
    id: str
    name: str
    hp: int
    max_hp: int
    statuses: tuple[Status, ...] = ()
    activated: tuple[Status, ...] = ()
    """Blind and Numb, from a failed check until the next check."""
    marks: dict[str, Mark] = field(default_factory=dict)


@dataclass(kw_only=True)
class Character(Combatant):
    """A player character or, with a leader, an ally."""

    stats: dict[Stat, int]
    skills: dict[BasicSkill, int] = field(default_factory=lambda: dict.fromkeys(BASIC_SKILLS, 0))
    sp: int
    max_sp: int
    level: int = 1
    xp: int = 0
    bux: int = 0
    description: str = ""
    notes: str = ""
    leader: str | None = None
    standing: Standing = "active"
    checks_due: bool = False
    crystals: dict[str, Crystal] = field(default_factory=dict)
    """By the slug of the class."""
    custom_skills: dict[str, Skill] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)
    """By the slug of the skill that asks for one."""
    gear: dict[str, Gear] = field(default_factory=dict)
    """A catalog item's key is its slug."""

    @property
    def is_ally(self) -> bool:
        return self.leader is not None

    @property
    def is_up(self) -> bool:
        return self.hp > 0 and self.standing == "active"

    @property
    def levels_ready(self) -> int:
        return self.xp // limits.XP_PER_LEVEL

    @property
    def knocked_out(self) -> bool:
        return self.hp == 0 and self.standing == "active"

    @property
    def can_level_up(self) -> bool:
        return self.xp >= limits.XP_PER_LEVEL and not self.is_ally

    @property
    def worn(self) -> list[Armor]:
        return [each for each in self.gear.values() if each.type == "armor" and each.equipped]

    @property
    def armor(self) -> int:
        return worn_armor(piece.rating for piece in self.worn)

    def bonus(self, skill: BasicSkill) -> int:
        return self.stats[STAT_OF[skill]] if self.leader else self.skills[skill]


@dataclass(kw_only=True)
class Stash(State):
    name: str = "the party stash"
    bux: int = 0
    gear: dict[str, Gear] = field(default_factory=dict)
