"""What skills and items do, as data.

An active effect happens when its skill or item is used. A passive one waits for a roll, an
attack or a counterattack.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.limits import MAX_POOL
from rules.engine.schema import DiceText, Label, Name, Schema, Sides
from rules.engine.terms import (
    BasicSkill,
    Edge,
    Element,
    EnemyType,
    MarkKind,
    Outcome,
    Status,
    Style,
    WeaponKind,
)

Elements = Annotated[tuple[Element, ...], Field(max_length=8)]
Statuses = Annotated[tuple[Status, ...], Field(max_length=7)]


class Chance(Schema):
    """One die that has to show a face from `low` to `high`."""

    die: Sides
    low: int = Field(ge=1)
    high: int = Field(ge=1)

    @property
    def faces(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"

    @model_validator(mode="after")
    def _faces_exist(self) -> Self:
        if not self.low <= self.high <= self.die:
            raise ValueError(f"A d{self.die} has no faces {self.low} to {self.high}.")
        return self


class Active(Schema):
    on: tuple[Outcome, ...] = Field(("success", "minor"), min_length=1, max_length=3)
    """The outcomes on which it happens. A skill without a roll counts as a Success."""
    to: Literal["target", "self", "party", "everyone_else"] = "target"


class Damage(Active):
    kind: Literal["damage"] = "damage"
    dice: DiceText
    elements: Elements = ()
    piercing: bool = False
    split: bool = False
    """The player shares one total among the targets."""


class Restore(Active):
    kind: Literal["restore"] = "restore"
    pool: Literal["hp", "sp", "either"] = "hp"
    amount: DiceText | None = None
    """Without an amount, the pool is filled."""
    revives: bool = False


class Inflict(Active):
    kind: Literal["status"] = "status"
    statuses: Statuses = Field(min_length=1)
    chance: Chance | None = None
    table: Sides | None = None
    """This die picks one of `statuses` by position; a higher face picks none."""


class Cure(Active):
    kind: Literal["cure"] = "cure"
    statuses: Statuses = ()
    """Empty means every status."""
    only_one: bool = False


class Lasting(Active):
    """Leaves a mark. `skill` ties an Epic or Tragic mark to the next roll of that skill."""

    kind: Literal["mark"] = "mark"
    mark: MarkKind
    skill: BasicSkill | None = None


class GrantWeapon(Active):
    kind: Literal["weapon"] = "weapon"
    name: Name
    weapon: WeaponKind
    die: Sides
    ranged: bool = False
    statuses: Statuses = ()
    until: Literal["fight", "rest"]


class Summon(Active):
    kind: Literal["summon"] = "summon"
    name: Name
    hp: int = Field(ge=1, le=MAX_POOL)
    die: Sides


class Modifier(Schema):
    """Changes d20 rolls of `skills` (empty: of any skill) when all its conditions hold."""

    kind: Literal["modifier"] = "modifier"
    skills: tuple[BasicSkill, ...] = Field((), max_length=12)
    edge: Edge | None = None
    bonus: int = Field(0, ge=-10, le=10)
    story: Label = ""
    """A condition that only the table can judge, such as "in a forest": a toggle."""
    against: EnemyType | None = None
    purpose: Literal["attack", "hide", "revive"] | None = None
    needs: MarkKind | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.edge or self.bonus):
            raise ValueError("A roll modifier needs Epic, Tragic or a bonus.")
        return self


class Substitute(Schema):
    kind: Literal["substitute"] = "substitute"
    use: BasicSkill
    instead_of: BasicSkill


class Rider(Schema):
    """Changes an attack. A free one applies by itself, unless it changes the roll or the reach."""

    kind: Literal["rider"] = "rider"
    style: Style | None = None
    weapon: WeaponKind | None = None
    needs: MarkKind | None = None
    replaces: Label = ""
    """The slug of a weaker rider that this one stands in for."""
    extra: DiceText | None = None
    dice: DiceText | None = None
    """Rolled in place of the weapon's die."""
    best_of_two: bool = False
    doubles: bool = False
    elements: Elements = ()
    statuses: Statuses = ()
    piercing: bool = False
    targets: int = Field(1, ge=1, le=99)
    throw: BasicSkill | None = None
    """Throws the weapon, rolling this skill."""
    rob: Chance | None = None


class Finisher(Schema):
    """Offered after a hit: a chance to kill outright, or SP turned into damage."""

    kind: Literal["finisher"] = "finisher"
    style: Style
    kill: Chance | None = None
    spend_up_to: int = Field(0, ge=0, le=MAX_POOL)

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if bool(self.kill) == bool(self.spend_up_to):
            raise ValueError("A finisher has either a chance to kill or SP to spend.")
        return self


class Reaction(Schema):
    """Answers a counterattack: a chance that it misses, or a skill roll to block it."""

    kind: Literal["reaction"] = "reaction"
    after: Style | None = None
    dodge: Chance | None = None
    block: BasicSkill | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if bool(self.dodge) == bool(self.block):
            raise ValueError("A reaction has either a chance to dodge or a skill to block with.")
        return self


class Guard(Schema):
    """Stops a status from the inventory, `charges` times."""

    kind: Literal["guard"] = "guard"
    status: Status
    charges: int = Field(2, ge=1, le=99)


Effect = Annotated[
    Damage
    | Restore
    | Inflict
    | Cure
    | Lasting
    | GrantWeapon
    | Summon
    | Modifier
    | Substitute
    | Rider
    | Finisher
    | Reaction
    | Guard,
    Field(discriminator="kind"),
]
