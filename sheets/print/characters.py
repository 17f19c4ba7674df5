"""What a character's or an ally's sheet says."""

from rules.describe import (
    cost_of,
    describe,
    describe_armor,
    describe_mark,
    describe_weapon,
    mark_name,
)
from rules.engine import limits
from rules.engine.content import Skill
from rules.engine.crystals import held_class, is_mastered
from rules.engine.game import Game
from rules.engine.gear import charges_left, charges_of, counted
from rules.engine.repertoire import CUSTOM, UNARMED, item_of
from rules.engine.rolls import plan_at_ease
from rules.engine.state import Character, Gear, Stack
from rules.engine.terms import OUTCOME_NAMES, RESISTED_BY, SKILLS_OF, STATUSES, BasicSkill, signed
from rules.reference import STATUS_EFFECTS
from sheets.print.typeset import Part

_OUTCOMES = (
    (f"{limits.SUCCESS_FROM}+", OUTCOME_NAMES["success"], "It works."),
    (
        f"{limits.MINOR_SUCCESS_FROM}–{limits.SUCCESS_FROM - 1}",
        OUTCOME_NAMES["minor"],
        "It works in part, or at a price. In a fight, an enemy strikes back.",
    ),
    (
        f"{limits.MINOR_SUCCESS_FROM - 1} or less",
        OUTCOME_NAMES["fail"],
        "It does not work. In a fight, an enemy strikes back.",
    ),
)
AIDS: Part = {
    "statuses": [
        {"name": status, "check": RESISTED_BY[status].title(), "effect": STATUS_EFFECTS[status]}
        for status in STATUSES
    ],
    "outcomes": _OUTCOMES,
}
"""The reminders that several pages carry."""


def row(name: str, *texts: str | None, tag: str = "", **more: object) -> Part:
    """An entry of a list. It is one paragraph, so that it always fits on a page."""
    text = " ".join(" ".join(filter(None, texts)).split())
    return {"name": name, "text": text, "tag": tag, **more}


def skill_row(skill: Skill, choice: str | None = None, **more: object) -> Part:
    chosen = f"{skill.choice.label}: {choice}." if skill.choice and choice else None
    return row(skill.name, describe(skill), chosen, tag=cost_of(skill), **more)


def blank_sheet(*, ally: bool) -> Part:
    return AIDS | {
        "kind": "sheet",
        "blank": True,
        "ally": ally,
        "name": "Ally sheet" if ally else "Character sheet",
        "stats": [
            {"name": stat, "value": None, "skills": [row(skill.title()) for skill in skills]}
            for stat, skills in SKILLS_OF.items()
        ],
        "xp_per_level": limits.XP_PER_LEVEL,
        **dict.fromkeys(("hp", "max_hp", "sp", "max_sp", "xp", "bux", "armor", "portrait", "qr")),
        **{key: [] for key in ("suffers", "hues", "groups", "arms", "items", "writing")},
    }


def sheet(game: Game, character: Character) -> Part:
    repertoire, gear = game.repertoire(character), character.gear.values()
    arms: list[Gear] = [*repertoire.weapons.values(), *(g for g in gear if g.type == "armor")]
    writing = {"Description": character.description, "Notes": character.notes}
    return blank_sheet(ally=character.is_ally) | {
        **vitals(game, character),
        "blank": False,
        "groups": [group for group in _skill_groups(game, character) if group["rows"]],
        "arms": [gear_row(game, character, each) for each in arms],
        "items": [_stack(game, each) for each in gear if each.type == "stack"],
        "writing": [(title, text.strip()) for title, text in writing.items() if text.strip()],
    }


def vitals(game: Game, character: Character) -> Part:
    classes = game.repertoire(character).classes.values()
    if character.leader:
        leader = game.characters.get(character.leader)
        role = f"Ally of {leader.name}" if leader else "Ally"
    else:
        role = f"Level {character.level} {' / '.join(each.name for each in classes)}"
    figures = ("name", "hp", "max_hp", "sp", "max_sp", "xp", "armor")
    return {
        **{figure: getattr(character, figure) for figure in figures},
        "role": role if character.standing == "active" else f"{role} · {character.standing}",
        "hues": [each.hue for each in classes],
        "bux": f"{character.bux:,}",
        "suffers": character.statuses,
        "ally": character.is_ally,
        "stats": [
            {
                "name": stat,
                "value": character.stats[stat],
                "skills": [_basic_skill(game, character, skill) for skill in skills],
            }
            for stat, skills in SKILLS_OF.items()
        ],
    }


def _basic_skill(game: Game, character: Character, skill: BasicSkill) -> Part:
    plan = plan_at_ease(game, character, skill)
    extras = [f"{signed(amount)} {source}" for source, amount in plan.terms[1:]]
    reasons = ", ".join([*extras, *plan.sources])
    return row(skill.title(), reasons and f"with {reasons}", tag=signed(plan.bonus))


def _skill_groups(game: Game, character: Character) -> list[Part]:
    repertoire, catalog = game.repertoire(character), game.catalog
    rows: dict[str, list[Part]] = {owner: [] for owner in (*repertoire.classes, CUSTOM)}
    for key, skill in repertoire.skills.items():
        rows[key.partition("/")[0]].append(skill_row(skill, character.choices.get(skill.slug)))
    groups = [
        {
            "name": each.name + " · mastered" * is_mastered(catalog, character, slug),
            "hue": each.hue,
            "rows": rows[slug],
        }
        for slug, each in repertoire.classes.items()
    ]
    resting = [
        row(held_class(catalog, character, slug).name, "Its skills are off.")
        for slug, crystal in character.crystals.items()
        if not crystal.active
    ]
    marks = [row(mark_name(mark), describe_mark(mark)) for mark in character.marks.values()]
    others = {"Custom skills": rows[CUSTOM], "Lasting effects": marks, "Swapped out": resting}
    return groups + [{"name": name, "hue": None, "rows": each} for name, each in others.items()]


def gear_row(game: Game, character: Character, gear: Gear) -> Part:
    if gear.type == "stack":
        return _stack(game, gear)
    if gear.type == "armor":
        tag = f"{gear.rating} armor"
        return row(gear.name, describe_armor(gear), tag=tag, ticked=gear.equipped)
    repertoire = game.repertoire(character)
    texts = describe_weapon(gear), repertoire.why_unspecialized(gear)
    in_hand = None if gear is UNARMED else gear.equipped
    return row(gear.name, *texts, tag=repertoire.damage_of(gear), ticked=in_hand)


def _stack(game: Game, stack: Stack) -> Part:
    item, charged = item_of(game.catalog, stack), charges_of(game.catalog, stack) > 1
    charges = f"Charges left: {charges_left(game.catalog, stack)}." if charged else None
    return row(counted(stack), describe(item) if item else None, charges, stack.note)
