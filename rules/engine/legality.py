"""The limits that every character keeps, whoever makes the change."""

from collections.abc import Collection, Iterator, Mapping

from rules.engine import limits
from rules.engine.content import Catalog, CharacterClass
from rules.engine.state import Character
from rules.engine.terms import FIGURE_NAMES, SKILLS_OF, STATS, BasicSkill, Stat, listed


def points_in(skills: Mapping[BasicSkill, int], stat: Stat) -> int:
    """The points spent under a stat. A negative skill frees none."""
    return sum(max(0, skills[skill]) for skill in SKILLS_OF[stat])


def broken_figure(character: Character) -> str | None:
    lowest_stat = limits.MIN_ALLY_STAT if character.is_ally else limits.MIN_STAT
    ranges = [
        *((stat, character.stats[stat], lowest_stat, limits.MAX_STAT) for stat in STATS),
        *(
            (skill, value, limits.MIN_SKILL, limits.MAX_SKILL)
            for skill, value in character.skills.items()
        ),
        ("max_hp", character.max_hp, 1, limits.MAX_POOL),
        ("max_sp", character.max_sp, 0, limits.MAX_POOL),
        ("hp", character.hp, 0, character.max_hp),
        ("sp", character.sp, 0, character.max_sp),
        ("level", character.level, 1, limits.MAX_LEVEL),
        ("xp", character.xp, 0, limits.MAX_XP),
        ("bux", character.bux, 0, limits.MAX_BUX),
    ]
    for name, value, low, high in ranges:
        if not low <= value <= high:
            label = FIGURE_NAMES.get(name, name.title())
            return f"{label} must be from {low} to {high:,}, not {value}."
    for stat in STATS:
        if (spent := points_in(character.skills, stat)) > character.stats[stat]:
            name = stat.title()
            return f"The {name} skills would total {spent}, but {name} is {character.stats[stat]}."
    if character.statuses and character.hp == 0:
        return "A knocked-out character has no statuses."
    if character.is_ally and (
        character.xp or character.level > 1 or any(character.skills.values())
    ):
        return "An ally has no level, XP or basic skills."
    return None


def why_not_reached(taught_by: CharacterClass, known: Collection[str], slug: str) -> str | None:
    """Why a skill cannot be held beside the known ones."""
    skill = taught_by.by_slug.get(slug)
    if skill is None:
        return f"{taught_by.name} has no skill called “{slug}”."
    if skill.mastery:
        missing = [
            other.name
            for other in taught_by.skills
            if not other.mastery and other.slug not in known
        ]
        return f"{skill.name} is the mastery: learn {listed(missing)} first." if missing else None
    if skill.requires and skill.requires not in known:
        return f"{skill.name} needs {taught_by.by_slug[skill.requires].name} first."
    return None


def why_not_held(catalog: Catalog, wanted: CharacterClass, held: Collection[str]) -> str | None:
    missing = [class_name(catalog, slug) for slug in wanted.prerequisites if slug not in held]
    return f"{wanted.name} needs {listed(missing)} first." if missing else None


def class_name(catalog: Catalog, slug: str) -> str:
    return catalog.classes[slug].name if slug in catalog.classes else slug.title()


def _crystal_faults(catalog: Catalog, character: Character) -> Iterator[str | None]:
    slots = [crystal.slot for crystal in character.crystals.values() if crystal.slot is not None]
    if len(set(slots)) < len(slots) or not set(slots) <= set(limits.CRYSTAL_SLOTS):
        yield f"At most {limits.MAX_ACTIVE_CRYSTALS} crystals can be active."
    if character.is_ally and character.crystals:
        yield "An ally has no class."
    if not character.is_ally and not slots:
        yield "A character needs an active Class Crystal."
    for slug, crystal in character.crystals.items():
        if crystal.homebrew:
            # A GM may redraw a homebrew tree, so its shape counts only when a skill is learned.
            unknown = [each for each in crystal.skills if each not in crystal.homebrew.by_slug]
            yield from (why_not_reached(crystal.homebrew, (), each) for each in unknown)
        elif (taught_by := catalog.book.classes.get(slug)) is None:
            yield f"There is no class called “{slug}”."
        else:
            yield why_not_held(catalog, taught_by, character.crystals)
            yield from (why_not_reached(taught_by, crystal.skills, each) for each in crystal.skills)
            if taught_by.skills[0].slug not in crystal.skills:
                yield f"{taught_by.name} always knows {taught_by.skills[0].name}."


def broken_limit(
    catalog: Catalog, character: Character, before: Character | None = None
) -> str | None:
    """The first limit that a character breaks. Crystals unchanged since `before` are trusted."""
    for what, held, most in (
        ("kinds of gear", character.gear, limits.MAX_GEAR),
        ("custom skills", character.custom_skills, limits.MAX_CUSTOM_SKILLS),
        ("crystals", character.crystals, limits.MAX_CRYSTALS),
        ("lasting effects", character.marks, limits.MAX_MARKS),
    ):
        if len(held) > most:
            return f"A character holds at most {most} {what}."
    if fault := broken_figure(character):
        return fault
    if before is not None and before.crystals == character.crystals:
        return None
    return next(filter(None, _crystal_faults(catalog, character)), None)
