"""A character file into the engine's state, and back."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from rules.engine import limits
from rules.engine.content import Armor, Catalog, CharacterClass, Weapon, look_up
from rules.engine.creation import starting_pools
from rules.engine.crystals import credit_shared_skills
from rules.engine.game import Game
from rules.engine.gear import charges_of, gear_from, stow
from rules.engine.legality import broken_limit
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.schema import slug_of
from rules.engine.state import Character, Crystal, Gear, Stack
from rules.engine.terms import BASIC_SKILLS, STATS, STATUSES
from sheets.transfer.character_file import CharacterFile, CrystalPart, ItemPart, SheetPart


def to_state(file: CharacterFile, catalog: Catalog) -> list[Character]:
    """The character and then its allies, with new ids, checked against the limits."""
    game = Game(catalog=catalog, characters={})
    leader = _figures(game, file, None)
    leader.level, leader.xp = file.level, file.xp
    leader.skills = {skill: file.skills.get(skill, 0) for skill in BASIC_SKILLS}
    first = _add_crystals(game, leader, file.crystals)
    if file.weapons is None and first.starting_weapon:
        stow(game, leader, first.starting_weapon.model_copy(update={"equipped": True}))
    if file.items is None:
        stow(game, leader, *gear_from(catalog, catalog.items[limits.STARTING_ITEM]))
    if file.bux is None:
        leader.bux = limits.STARTING_BUX
    refuse_if(broken_limit(catalog, leader))
    if all(part.credited is None for part in file.crystals):
        credit_shared_skills(game, leader)
    allies = [_figures(game, part, leader.id) for part in file.allies]
    for ally in allies:
        if fault := broken_limit(catalog, ally):
            raise Refusal(f"{ally.name}: {fault}")
    return [leader, *allies]


def _figures(game: Game, part: SheetPart, leader: str | None) -> Character:
    starting_hp, starting_sp = starting_pools(part.stats, game.rules)
    (hp, max_hp), (sp, max_sp) = part.hp.figures(starting_hp), part.sp.figures(starting_sp)
    statuses = tuple(each for each in STATUSES if each in part.statuses)
    skills = [
        look_up(game.catalog.custom_skills, each, "custom skill") if isinstance(each, str) else each
        for each in part.custom_skills
    ]
    character = Character(
        id=str(uuid4()),
        leader=leader,
        stats={stat: part.stats[stat] for stat in STATS},
        hp=hp,
        max_hp=max_hp,
        sp=sp,
        max_sp=max_sp,
        bux=part.bux or 0,
        statuses=statuses,
        activated=tuple(each for each in dict.fromkeys(part.activated) if each in statuses),
        marks={mark.key: mark for mark in part.marks},
        custom_skills={skill.slug: skill for skill in skills},
        **part.model_dump(
            include={"name", "description", "notes", "standing", "checks_due", "choices"}
        ),
    )
    if len(character.custom_skills) < len(skills):
        raise Refusal(f"{part.name} has two custom skills of one name.")
    if character.is_ally and character.knocked_out:
        character.standing = "dead"
    _add_gear(game, character, part)
    return character


def _add_crystals(game: Game, character: Character, parts: Sequence[CrystalPart]) -> CharacterClass:
    """Give the first crystal's class."""
    classes, active = [], 0
    for part in parts:
        from_book = part.slug in game.catalog.book.classes
        taught_by = (None if from_book else part.homebrew) or look_up(
            game.catalog.classes, part.slug, "class"
        )
        if not from_book and taught_by.slug in game.catalog.book.classes:
            raise Refusal(f"{taught_by.name} is homebrew, so it cannot take a slug of the book’s.")
        if taught_by.slug in character.crystals:
            raise Refusal(f"The {taught_by.name} crystal is listed twice.")
        active += part.active
        # Reading made each name a slug, and homebrew may spell its slugs in its own way.
        spelled = {slug_of(slug): slug for slug in taught_by.by_slug}
        listed = (spelled.get(each, each) for each in part.skills)
        skills = tuple(dict.fromkeys([taught_by.skills[0].slug, *listed]))
        character.crystals[taught_by.slug] = Crystal(
            slot=active if part.active else None,
            skills=skills,
            credited=tuple(each for each in skills if each in (part.credited or ())),
            homebrew=None if from_book else taught_by,
        )
        classes.append(taught_by)
    return classes[0]


def _add_gear(game: Game, character: Character, part: SheetPart) -> None:
    pieces: list[tuple[str | None, Gear]] = [
        *((each.id, Weapon(**each.model_dump(exclude={"id"}))) for each in part.weapons or ()),
        *((each.id, Armor(**each.model_dump(exclude={"id"}))) for each in part.armor),
        *((each.id, gear) for each in part.items or () for gear in _gear_in(game.catalog, each)),
    ]
    # New ids follow the file's own, so that none is given twice.
    game.serial = max([game.serial, *(int(key, 16) for key, _ in pieces if key)]) % 2**63
    for key, gear in pieces:
        if key and key not in character.gear and not (gear.type == "stack" and gear.item):
            character.gear[key] = gear
        else:
            stow(game, character, gear)


def _gear_in(catalog: Catalog, part: ItemPart) -> list[Gear]:
    stated = part.model_dump(include={"name", "price", "note", "used"}, exclude_none=True)
    if part.item is None:
        if part.name is None:
            raise Refusal("An item needs a slug (`item`) or a `name`.")
        return [Stack(quantity=part.quantity, **stated | {"used": 0})]
    own = None if part.item in catalog.book.items else part.homebrew
    item = own or look_up(catalog.items, part.item, "item")
    pieces = gear_from(catalog, item, part.quantity)
    if (stack := pieces[0]).type != "stack":
        return pieces
    if part.used >= charges_of(catalog, stack):
        raise Refusal(f"{item.name} does not have {part.used + 1} charges.")
    return [stack.model_copy(update=stated)]


def to_file(character: Character, allies: Sequence[Character] = ()) -> dict[str, Any]:
    """Everything on a sheet but its portrait."""
    crystals = sorted(character.crystals.items(), key=lambda pair: pair[1].slot or 99)
    return {
        "format": "terramachina.character",
        "version": 1,
        "name": character.name,
        "level": character.level,
        "xp": character.xp,
        "skills": character.skills,
        **sheet_part(character),
        "crystals": [
            {
                "class": slug,
                "active": crystal.active,
                **crystal.model_dump(mode="json", exclude={"slot"}, exclude_none=True),
            }
            for slug, crystal in crystals
        ],
        "allies": [sheet_part(ally) for ally in allies],
    }


def sheet_part(character: Character) -> dict[str, Any]:
    gear: dict[str, list[dict[str, Any]]] = {"weapon": [], "armor": [], "stack": []}
    for key, piece in sorted(character.gear.items()):
        fields = piece.model_dump(mode="json", exclude={"type"}, exclude_none=True)
        gear[piece.type].append(fields if "item" in fields else {"id": key, **fields})
    return {
        "name": character.name,
        "description": character.description,
        "standing": character.standing,
        "stats": character.stats,
        "hp": {"current": character.hp, "max": character.max_hp},
        "sp": {"current": character.sp, "max": character.max_sp},
        "bux": character.bux,
        "statuses": list(character.statuses),
        "activated": list(character.activated),
        "checks_due": character.checks_due,
        "marks": [mark.model_dump(mode="json") for _, mark in sorted(character.marks.items())],
        "custom_skills": [
            skill.model_dump(mode="json") for _, skill in sorted(character.custom_skills.items())
        ],
        "choices": character.choices,
        "weapons": gear["weapon"],
        "armor": gear["armor"],
        "items": gear["stack"],
        "notes": character.notes,
    }
