"""New characters and allies."""

from collections.abc import Mapping
from random import Random
from typing import Annotated
from uuid import uuid4

from pydantic import Field

from rules.engine import limits
from rules.engine.content import Catalog, CharacterClass, look_up
from rules.engine.crystals import acquire
from rules.engine.game import Game
from rules.engine.gear import gear_from, stow
from rules.engine.legality import broken_limit, points_in
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.schema import Description, Name, Schema, Slug
from rules.engine.state import Character
from rules.engine.table import HouseRules
from rules.engine.terms import BASIC_SKILLS, STAT_OF, STATS, BasicSkill, Stat, listed

_NAME_STARTS = ("Al", "Bry", "Cas", "Del", "Ev", "Fen", "Gal", "Ish", "Jor", "Kes", "Lum", "Nyr")
_NAME_ENDS = ("a", "ara", "en", "ex", "ia", "ian", "ik", "o", "ora", "ric", "us", "wyn")


class Blueprint(Schema):
    """A player's choices for a new character."""

    name: Name
    description: Description = ""
    crystal: Slug
    stats: dict[Stat, int]
    skills: dict[BasicSkill, Annotated[int, Field(ge=0)]] = {}


def basic_classes(catalog: Catalog) -> list[CharacterClass]:
    return [each for each in catalog.classes.values() if not each.prerequisites]


def pool_stats(rules: HouseRules) -> tuple[Stat, Stat]:
    """The stats that starting HP and SP come from."""
    return "might", "spirit" if rules.sp_from_spirit else "grace"


def starting_pools(stats: Mapping[Stat, int], rules: HouseRules) -> tuple[int, int]:
    """HP and SP."""
    hp, sp = (stats[stat] + limits.STARTING_POOL_BONUS for stat in pool_stats(rules))
    return hp, sp


def why_not_raise(
    stats: Mapping[Stat, int], skills: Mapping[BasicSkill, int], skill: BasicSkill
) -> str | None:
    stat = STAT_OF[skill]
    if skills[skill] >= limits.MAX_SKILL:
        return f"{skill.title()} is at its limit of {limits.MAX_SKILL}."
    if skills[skill] >= 0 and points_in(skills, stat) >= stats[stat]:
        return f"The {stat.title()} skills already total {stats[stat]}, as much as {stat.title()}."
    return None


def create(catalog: Catalog, blueprint: Blueprint, rules: HouseRules) -> Character:
    if sorted(blueprint.stats.values(), reverse=True) != list(limits.STARTING_STATS):
        raise Refusal(f"Give each stat one of {listed(map(str, limits.STARTING_STATS))}.")
    if (spent := sum(blueprint.skills.values())) != limits.STARTING_SKILL_POINTS:
        raise Refusal(f"Spend exactly {limits.STARTING_SKILL_POINTS} skill points, not {spent}.")
    chosen = look_up(catalog.classes, blueprint.crystal, "class")
    if chosen.prerequisites:
        raise Refusal(f"{chosen.name} is an advanced class. Start with a basic one.")
    hp, sp = starting_pools(blueprint.stats, rules)
    character = Character(
        id=str(uuid4()),
        name=blueprint.name,
        description=blueprint.description,
        stats={stat: blueprint.stats[stat] for stat in STATS},
        skills={skill: blueprint.skills.get(skill, 0) for skill in BASIC_SKILLS},
        hp=hp,
        max_hp=hp,
        sp=sp,
        max_sp=sp,
        bux=limits.STARTING_BUX,
    )
    game = Game(catalog=catalog, characters={character.id: character})
    acquire(game, character, chosen.slug)
    stow(game, character, *gear_from(catalog, catalog.items[limits.STARTING_ITEM]))
    refuse_if(broken_limit(catalog, character))
    return character


def most_rolled(crystal: CharacterClass) -> BasicSkill | None:
    """The basic skill that a class leans on. A good weapon counts as three of its skills."""
    rolled: list[BasicSkill] = [skill.roll for skill in crystal.skills if skill.roll]
    if (weapon := crystal.starting_weapon) and weapon.die > limits.UNSPECIALIZED_DIE:
        rolled += [weapon.roll] * 3
    return max(rolled, key=rolled.count, default=None)


def surprise(catalog: Catalog, source: Random) -> Blueprint:
    """A legal character that is good at what its crystal rolls most."""
    chosen = source.choice(basic_classes(catalog))
    best = most_rolled(chosen) or source.choice(BASIC_SKILLS)
    others = [stat for stat in STATS if stat != STAT_OF[best]]
    source.shuffle(others)
    stats = dict(zip([STAT_OF[best], *others], limits.STARTING_STATS, strict=True))
    skills = dict.fromkeys(BASIC_SKILLS, 0) | {best: 3}
    while sum(skills.values()) < limits.STARTING_SKILL_POINTS:
        skills[source.choice([s for s in BASIC_SKILLS if not why_not_raise(stats, skills, s)])] += 1
    name = source.choice(_NAME_STARTS) + source.choice(_NAME_ENDS)
    return Blueprint(name=name, crystal=chosen.slug, stats=stats, skills=skills)


def enlist(
    game: Game, leader: Character, name: str, stats: Mapping[Stat, int], hp: int, sp: int
) -> Character:
    if leader.is_ally:
        raise Refusal("An ally cannot lead allies of its own.")
    allies = game.allies_of(leader)
    if len(allies) >= limits.MAX_ALLIES:
        raise Refusal(f"A character has at most {limits.MAX_ALLIES} allies. Remove one first.")
    ally = Character(
        id=str(uuid4()),
        name=name,
        leader=leader.id,
        stats={stat: stats[stat] for stat in STATS},
        hp=hp,
        max_hp=hp,
        sp=sp,
        max_sp=sp,
    )
    game.characters[ally.id] = ally
    game.note("note", f"{name} joins {leader.name} as an ally.", ally)
    return ally
