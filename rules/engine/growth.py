"""What a level-up can buy right now, each with its result or the reason why not."""

from dataclasses import dataclass
from typing import Literal

from rules.engine.actions.levelling import (
    LevelUp,
    points_to_shed,
    why_not_lower_stat,
    why_not_raise_stat,
)
from rules.engine.content import Catalog, CharacterClass
from rules.engine.creation import why_not_raise
from rules.engine.crystals import any_class, why_not_acquire, why_not_learn
from rules.engine.dice import TypedDice
from rules.engine.game import Game
from rules.engine.refusals import Refusal
from rules.engine.resolve import resolve
from rules.engine.state import Character
from rules.engine.terms import BASIC_SKILLS, SKILLS_OF, STATS, BasicSkill, Pool, Stat

Reach = Literal["known", "reachable", "locked"]


def reach_of(catalog: Catalog, character: Character, slug: str) -> dict[str, Reach]:
    """Where each skill of a class stands, by its slug."""
    skills, crystal = any_class(catalog, character, slug).skills, character.crystals.get(slug)
    if crystal is None:
        return {skill.slug: "locked" for skill in skills}
    return {
        skill.slug: "known"
        if skill.slug in crystal.skills
        else "locked"
        if why_not_learn(catalog, character, f"{slug}/{skill.slug}")
        else "reachable"
        for skill in skills
    }


def classes_for(catalog: Catalog, character: Character) -> dict[str, CharacterClass]:
    """The campaign's classes, and any homebrew that the character brought along."""
    slugs = {**catalog.classes, **character.crystals}
    return {slug: any_class(catalog, character, slug) for slug in slugs}


@dataclass(frozen=True)
class Growth:
    """The new maximum after the lowest and the highest roll."""

    now: int
    least: int = 0
    most: int = 0
    why_not: str | None = None


class Offers:
    """The six options, whether or not the XP is there yet."""

    def __init__(self, game: Game, character: Character, *, waive: bool = False) -> None:
        self._game, self._character, catalog = game, character, game.catalog
        self.pools = {"hp": self._growth("hp"), "sp": self._growth("sp")}
        self.skills = {s: why_not_raise(character.stats, character.skills, s) for s in BASIC_SKILLS}
        self.class_skills = [
            (taught_by, taught_by.by_slug[skill])
            for slug, taught_by in game.repertoire(character).classes.items()
            for skill, reach in reach_of(catalog, character, slug).items()
            if reach == "reachable"
        ]
        self.raises = {stat: why_not_raise_stat(character, stat) for stat in STATS}
        self.lowers = {stat: why_not_lower_stat(character, stat) for stat in STATS}
        active = game.repertoire(character).classes
        self.crystals = [
            (each, None if waive else why_not_acquire(catalog, character, slug))
            for slug, each in classes_for(catalog, character).items()
            if slug not in active
        ]
        reasons = [why_not for _, why_not in self.crystals]
        self.why_no_crystal = min(filter(None, reasons), key=len) if all(reasons) else None

    def skills_to_shed(self, stat: Stat) -> list[BasicSkill]:
        """One of these has to lose a point if the stat is lowered; empty if none has to."""
        if not points_to_shed(self._character, stat):
            return []
        return [skill for skill in SKILLS_OF[stat] if self._character.skills[skill] > 0]

    def _growth(self, pool: Pool) -> Growth:
        def most(character: Character) -> int:
            return character.max_hp if pool == "hp" else character.max_sp

        action, who = LevelUp(choice=pool, waive=True), self._character.id
        try:
            ends = [resolve(self._game, action, [who], TypedDice([face])) for face in (1, 4)]
        except Refusal as refusal:
            return Growth(most(self._character), why_not=str(refusal))
        least, best = (most(each.characters[who]) for each in ends)
        return Growth(most(self._character), least, best)
