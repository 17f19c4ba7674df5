"""A character who already has a past, copied from paper. Limits apply; prices do not."""

import re
from typing import Annotated
from uuid import uuid4

from pydantic import Field

from rules.engine import limits
from rules.engine.actions.editing import Number
from rules.engine.content import Armor, Catalog, Skill, Weapon, look_up
from rules.engine.crystals import acquire, free_slot, learn, swap_out
from rules.engine.game import Game
from rules.engine.gear import gear_from, stow
from rules.engine.legality import broken_limit
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.schema import Description, Name, Notes, Schema, Slug, slug_of
from rules.engine.state import Character, Gear, Stack
from rules.engine.terms import BASIC_SKILLS, STATS, BasicSkill, Stat

_COUNTED = re.compile(r"(\d{1,3}) ?[x×]? (.+)")


class Veteran(Schema):
    name: Name
    description: Description = ""
    notes: Notes = ""
    level: Number = 1
    xp: Number = 0
    max_hp: Number
    max_sp: Number
    hp: Number | None = None
    sp: Number | None = None
    bux: Number = 0
    stats: dict[Stat, Number] = Field(min_length=len(STATS))
    skills: dict[BasicSkill, Number] = {}
    class_skills: tuple[Annotated[str, Field(pattern=r"^[^/]+/[^/]+$")], ...] = Field(
        (), max_length=999
    )
    """Such as knight/parry. Naming any skill of a class gives its crystal."""
    swapped_out: tuple[Slug, ...] = ()
    custom_skills: Notes = ""
    """One a line: a sample's name, or a name, a colon and what it does."""
    items: Notes = ""
    """One a line, such as "3 Potion"."""
    weapons: tuple[Weapon, ...] = Field((), max_length=10)
    armor: tuple[Armor, ...] = Field((), max_length=10)


def enter(catalog: Catalog, veteran: Veteran) -> Character:
    character = Character(
        id=str(uuid4()),
        hp=veteran.max_hp if veteran.hp is None else veteran.hp,
        sp=veteran.max_sp if veteran.sp is None else veteran.sp,
        stats={stat: veteran.stats[stat] for stat in STATS},
        skills=dict.fromkeys(BASIC_SKILLS, 0) | veteran.skills,
        **veteran.model_dump(
            include={"name", "description", "notes", "level", "xp", "max_hp", "max_sp", "bux"}
        ),
    )
    game = Game(catalog=catalog, characters={character.id: character})
    _give_crystals(game, character, veteran)
    # The paper says what became of the starting weapons.
    character.gear.clear()
    worn: list[Weapon | Armor] = [*veteran.weapons, *veteran.armor]
    for piece in worn:
        stow(game, character, piece.model_copy(update={"equipped": True}))
    for line in _lines(veteran.items, limits.MAX_GEAR):
        for gear in _gear(catalog, line):
            stow(game, character, gear)
    for line in _lines(veteran.custom_skills, limits.MAX_CUSTOM_SKILLS):
        skill = _custom_skill(catalog, line)
        character.custom_skills[skill.slug] = skill
    refuse_if(broken_limit(catalog, character))
    return character


def _give_crystals(game: Game, character: Character, veteran: Veteran) -> None:
    held = dict.fromkeys([*veteran.swapped_out, *(k.split("/")[0] for k in veteran.class_skills)])
    for slug in held:
        taught_by = look_up(game.catalog.classes, slug, "class")
        if free_slot(character) is None:
            most = limits.MAX_ACTIVE_CRYSTALS
            raise Refusal(f"At most {most} crystals can be active. Mark the others swapped out.")
        acquire(game, character, slug)
        for skill in sorted(taught_by.skills, key=lambda each: each.mastery):
            key = f"{slug}/{skill.slug}"
            if key in veteran.class_skills and skill.slug not in character.crystals[slug].skills:
                learn(game, character, key)
        if slug in veteran.swapped_out:
            swap_out(game, character, slug)
    for slug, named in (key.split("/") for key in veteran.class_skills):
        look_up(game.catalog.classes[slug].by_slug, named, "skill")


def _lines(text: str, most: int) -> list[str]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > most:
        raise Refusal(f"There is room for {most} lines, and there are {len(lines)}.")
    return lines


def _named(line: str, text: str) -> tuple[str, str]:
    name, _, note = (part.strip() for part in text.partition(":"))
    if not 0 < len(name) <= limits.MAX_NAME or len(note) > limits.MAX_NOTE:
        raise Refusal(
            f"“{line[:40]}” needs a name of at most {limits.MAX_NAME} letters, and after its"
            f" colon at most {limits.MAX_NOTE:,}."
        )
    return name, note


def _gear(catalog: Catalog, line: str) -> list[Gear]:
    counted = _COUNTED.fullmatch(line)
    quantity = max(1, int(counted[1])) if counted else 1
    name, note = _named(line, counted[2] if counted else line)
    slug = slug_of(name)
    item = catalog.items.get(slug) or catalog.items.get(slug.removesuffix("s"))
    if item is None or len(item.weapons) > 1:
        return [Stack(name=name, quantity=quantity, note=note)]
    pieces = gear_from(catalog, item, quantity)
    return [each.model_copy(update={"note": note}) for each in pieces] if note else pieces


def _custom_skill(catalog: Catalog, line: str) -> Skill:
    name, note = _named(line, line)
    sample = catalog.custom_skills.get(slug_of(name))
    if sample is None:
        return Skill(slug=slug_of(name), name=name, note=note)
    return sample.model_copy(update={"note": note}) if note else sample
