"""Monsters, their attacks, and what makes one a boss."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from rules.engine import limits
from rules.engine.content.entries import ANY_NUMBER, Entry
from rules.engine.dice import formula
from rules.engine.effects import (
    Elements,
    Statuses,
)
from rules.engine.schema import (
    DiceText,
    Figure,
    Label,
    Name,
    Note,
    Schema,
)
from rules.engine.terms import EnemyType


class Hold(Schema):
    """A latch or a trap, which lasts until the GM ends it."""

    name: Name
    damage: DiceText | None = None
    movement: int = Field(0, ge=-10, le=0)


class MonsterAttack(Schema):
    name: Name
    dice: DiceText | None = None
    elements: Elements = ()
    random_element: bool = False
    """One of `elements`, or of all eight, is drawn for each use."""
    piercing: bool = False
    statuses: Statuses = ()
    targets: int = Field(1, ge=1, le=ANY_NUMBER)
    """ANY_NUMBER is the whole party."""
    ranged: bool = False
    hold: Hold | None = None
    reflect: bool = False
    note: Note = ""
    """Wording that is not automated; the GM sees it when the attack is used."""


class Form(Entry):
    """A monster's figures."""

    hp: int = Field(ge=1, le=limits.MAX_FIGURE)
    armor: Figure = 0
    elements: Elements = ()
    immune: Elements = ()
    weak: Elements = ()
    types: tuple[EnemyType, ...] = Field((), max_length=8)
    habitats: tuple[Name, ...] = Field((), max_length=20)
    attacks: tuple[MonsterAttack, ...] = Field((), max_length=12)

    @cached_property
    def power(self) -> int:
        dice = (sides for each in self.attacks if each.dice for sides in formula(each.dice).dice)
        return self.hp + self.armor + max(dice, default=0)


class Boss(Schema):
    kind: Literal["big_bad", "shielded", "mastermind", "transformer"] = "big_bad"
    mechanism: Label = ""
    """While this stands, the boss takes no damage."""
    plan: Label = ""
    countdown: int = Field(0, ge=0, le=99)
    """Rounds until the plan succeeds."""
    forms: tuple[Form, ...] = Field((), max_length=5)
    """What it becomes, in order, each time that it falls."""


class Monster(Form):
    boss: Boss | None = None

    @cached_property
    def first_form(self) -> Form:
        return Form(**self.model_dump(exclude={"boss"}))
