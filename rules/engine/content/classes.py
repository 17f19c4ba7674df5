"""A class, and the tree of skills on its crystal."""

from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from rules.engine.content.entries import Entry
from rules.engine.content.gear import Weapon
from rules.engine.content.powers import Skill
from rules.engine.schema import (
    Slug,
)
from rules.engine.terms import WeaponKind


class CharacterClass(Entry):
    hue: int = Field(210, ge=0, le=359)
    weapons: tuple[WeaponKind, ...] = Field((), max_length=20)
    starting_weapon: Weapon | None = None
    prerequisites: tuple[Slug, ...] = Field((), max_length=8)
    skills: tuple[Skill, ...] = Field(min_length=1, max_length=24)
    """The starting skill comes first, and every other after the one that it requires."""

    @cached_property
    def by_slug(self) -> dict[str, Skill]:
        return {skill.slug: skill for skill in self.skills}

    @model_validator(mode="after")
    def _is_a_tree(self) -> Self:
        first, *others = self.skills
        if first.requires or first.mastery:
            raise ValueError(f"{first.name} is the starting skill, so it needs no other.")
        if sum(skill.mastery for skill in others) > 1:
            raise ValueError("A class has one mastery.")
        seen = {first.slug: first}
        for skill in others:
            if skill.slug in seen:
                raise ValueError(f"Two skills are called {skill.name}.")
            parent = seen.get(skill.requires or "")
            if not skill.mastery and (parent is None or parent.mastery):
                raise ValueError(f"{skill.name} must connect to a skill listed before it.")
            seen[skill.slug] = skill
        return self
