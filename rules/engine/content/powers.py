"""Powers, which are what skills and items have in common, and skills."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.engine import limits
from rules.engine.content.entries import ANY_NUMBER, Entry
from rules.engine.effects import (
    Active,
    Damage,
    Effect,
    Finisher,
    Reaction,
    Restore,
    Rider,
)
from rules.engine.schema import (
    Name,
    Schema,
    Slug,
)
from rules.engine.terms import BasicSkill, Style


class Power(Entry):
    """What skills and items share: how they are used, and what they do."""

    target: Literal["none", "self", "friend", "fallen", "party", "enemy", "enemies"] | None = None
    """`party` and `enemies` reach all of them. Without a target, the power is passive."""
    max_targets: int = Field(1, ge=1, le=ANY_NUMBER)
    roll: BasicSkill | None = None
    setting: Literal["any", "fight", "calm"] = "any"
    style: Style | None = None
    """Counts as a melee attack or a shot, so the riders of that style apply."""
    ranged: bool = False
    effects: tuple[Effect, ...] = Field((), max_length=12)

    @cached_property
    def actives(self) -> tuple[Active, ...]:
        return tuple(effect for effect in self.effects if isinstance(effect, Active))

    @cached_property
    def harms(self) -> bool:
        return self.target in ("enemy", "enemies")

    @cached_property
    def deals_damage(self) -> bool:
        return self.harms and any(isinstance(effect, Damage) for effect in self.effects)

    @cached_property
    def is_attack(self) -> bool:
        return self.harms and bool(self.actives)

    @property
    def is_usable(self) -> bool:
        return self.target is not None

    @model_validator(mode="after")
    def _effects_can_run(self) -> Self:
        if self.target is None and (self.actives or self.roll):
            raise ValueError(f"{self.name} is something that one uses, so it needs a target.")
        revives = any(isinstance(each, Restore) and each.revives for each in self.effects)
        if revives and self.target != "fallen":
            raise ValueError(f"{self.name} revives, so its target is someone knocked out.")
        return self


class Choice(Schema):
    """Something that a skill's holder names once, such as a master or a region."""

    label: Name
    options: tuple[Name, ...] = Field((), max_length=20)


class Skill(Power):
    cost: int = Field(0, ge=0, le=limits.MAX_POOL)
    per_target: bool = False
    requires: Slug | None = None
    mastery: bool = False
    windup: int = Field(0, ge=0, le=9)
    """Turns spent gathering it; it is released on the turn after."""
    choice: Choice | None = None

    @property
    def used_by(self) -> Literal["use_skill", "react"] | None:
        """The action that brings it into play, or None if it works by itself."""
        kinds = {type(effect) for effect in self.effects}
        if self.target or kinds & {Rider, Finisher} or (self.cost and not kinds):
            return "use_skill"
        return "react" if Reaction in kinds else None
