"""Weapons, armor and items."""

from typing import Literal

from pydantic import Field

from rules.engine import limits
from rules.engine.content.powers import Power
from rules.engine.effects import (
    Elements,
    Statuses,
)
from rules.engine.schema import (
    Bux,
    Name,
    Note,
    Schema,
    Sides,
)
from rules.engine.terms import RANGED_KINDS, BasicSkill, Style, WeaponKind


class Weapon(Schema):
    type: Literal["weapon"] = "weapon"
    name: Name
    kind: WeaponKind = "other"
    die: Sides = 4
    hands: int = Field(1, ge=1, le=2)
    ranged: bool = False
    bonus: int = Field(0, ge=0, le=limits.MAX_WEAPON_BONUS)
    elements: Elements = ()
    statuses: Statuses = ()
    piercing: bool = False
    equipped: bool = False
    price: Bux = 0
    until: Literal["fight", "rest"] | None = None
    """Set on a weapon that a skill made: its maker is proficient, and it does not last."""
    note: Note = ""

    @property
    def style(self) -> Style:
        return "shot" if self.ranged or self.kind in RANGED_KINDS else "melee"

    @property
    def roll(self) -> BasicSkill:
        return "shoot" if self.style == "shot" else "melee"


class Armor(Schema):
    type: Literal["armor"] = "armor"
    name: Name
    rating: int = Field(0, ge=0, le=limits.MAX_PIECE_ARMOR)
    elements: Elements = ()
    equipped: bool = False
    price: Bux = 0
    note: Note = ""


Category = Literal[
    "recovery", "cure", "booster", "guard", "grenade", "weapon", "armor", "tool", "vehicle"
]


class Item(Power):
    price: Bux = 0
    category: Category = "tool"
    reusable: bool = False
    weapons: tuple[Weapon, ...] = Field((), max_length=40)
    """Buying the item gives one of these."""
    armor: Armor | None = None
