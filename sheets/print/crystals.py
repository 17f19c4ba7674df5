"""What a Class Crystal's page says."""

from dataclasses import asdict

from rules.describe import describe_weapon
from rules.engine.content import Catalog, CharacterClass, Skill
from rules.engine.crystals import held_class
from rules.engine.legality import class_name
from rules.engine.state import Character
from rules.engine.terms import listed
from rules.geometry.trees import lay_out
from sheets.print.characters import row, skill_row
from sheets.print.typeset import Part


def crystal(catalog: Catalog, taught_by: CharacterClass, known: tuple[str, ...] = ()) -> Part:
    needed = [class_name(catalog, slug) for slug in taught_by.prerequisites]
    weapon = taught_by.starting_weapon
    facts = [
        row("About", taught_by.note),
        row("Weapons", listed(kind.title() for kind in taught_by.weapons)),
        row("Starts with", f"{weapon.name}. {describe_weapon(weapon)}" if weapon else None),
    ]
    return {
        "kind": "crystal",
        "blank": False,
        "name": taught_by.name,
        "subtitle": f"Master {listed(needed)} first" if needed else "Open to a new character",
        "hue": taught_by.hue,
        "gem": asdict(lay_out(taught_by)),
        "known": known or (taught_by.skills[0].slug,),
        "facts": [fact for fact in facts if fact["text"]],
        "rows": [_skill(taught_by, skill, known) for skill in taught_by.skills],
    }


def _skill(taught_by: CharacterClass, skill: Skill, known: tuple[str, ...]) -> Part:
    is_first = skill is taught_by.skills[0]
    entry = skill_row(skill, ticked=is_first or skill.slug in known)
    return entry | {"name": f"Mastery: {skill.name}"} if skill.mastery else entry


def crystals_of(catalog: Catalog, character: Character) -> list[Part]:
    pages = []
    for slug, held in character.crystals.items():
        taught_by = held_class(catalog, character, slug)
        progress = f"{len(held.skills)} of {len(taught_by.skills)} skills"
        subtitle = f"{character.name} · {progress}" + " · swapped out" * (not held.active)
        pages.append(crystal(catalog, taught_by, held.skills) | {"subtitle": subtitle})
    return pages


def blank_crystal() -> Part:
    """A tree of the usual size, for a class of one's own."""
    skills = [Skill(slug="0", name="0")]
    for n in range(1, 7):
        skills.append(Skill(slug=str(n), name=str(n), requires="0" if n < 5 else str(n - 2)))
    skills.append(Skill(slug="mastery", name="Mastery", mastery=True))
    shape = CharacterClass(slug="blank", name="Crystal sheet", hue=220, skills=tuple(skills))
    return crystal(Catalog(), shape) | {
        "blank": True,
        "subtitle": "For a class of your own",
        "known": (),
        "facts": [row("Name"), row("Weapons"), row("Starts with"), row("Needs")],
        "rows": [],
    }
