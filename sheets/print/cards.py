"""What cut-out cards say."""

from collections.abc import Iterable

from rules.compendium import symbol_of
from rules.describe import cost_of, describe, describe_attack, describe_boss
from rules.engine.content import CharacterClass, Form, Item, Monster, Skill
from rules.engine.effects import Cure, Damage, Guard
from rules.engine.game import Game
from rules.engine.power import forms_of
from rules.engine.state import Character
from sheets.markup.hues import TERM_HUES
from sheets.print.characters import gear_row, row, skill_row
from sheets.print.typeset import Part

_GEAR_HUE, _MONSTER_HUE, _BOSS_HUE = 35, 350, 280


def deck(name: str, cards: Iterable[Part]) -> Part:
    return {"kind": "cards", "name": name, "cards": list(cards)}


def _card(entry: Part, symbol: str, hue: int | None, caption: str, **more: object) -> Part:
    plain = {"symbol": symbol_of(symbol), "hue": hue, "caption": caption}
    return entry | plain | {"figures": [], "terms": [], "rows": []} | more


def skill_card(skill: Skill, taught_by: CharacterClass | None, choice: str | None = None) -> Part:
    entry = skill_row(skill, choice) | {"tag": cost_of(skill) or "Free"}
    if taught_by is None:
        return _card(entry, "wand", None, "Custom skill")
    caption = f"{taught_by.name} {'mastery' if skill.mastery else 'skill'}"
    return _card(entry, "crown" if skill.mastery else "crystal", taught_by.hue, caption)


def item_card(item: Item) -> Part:
    entry = row(item.name, describe(item), tag=f"{item.price:,} bux")
    return _gear_card(entry, item.category, item)


def _gear_card(entry: Part, shelf: str, item: Item | None) -> Part:
    """A grenade, a cure or a guard has the colour of its element or status."""
    hue = _GEAR_HUE
    match item.effects if item else ():
        case [Damage(elements=[term]) | Cure(statuses=[term]) | Guard(status=term)]:
            hue = TERM_HUES[term]
    return _card(entry, shelf, hue, shelf.title())


def monster_cards(monster: Monster) -> list[Part]:
    """One for each of its forms."""
    first, *later = (_form_card(form) for form in forms_of(monster))
    if monster.boss:
        boss = {"symbol": "crown", "hue": _BOSS_HUE}
        first |= boss | {"rows": [row("Boss", describe_boss(monster.boss)), *first["rows"]]}
        later = [card | boss | {"tag": f"Form {n}"} for n, card in enumerate(later, 2)]
    return [first, *later]


def _form_card(form: Form) -> Part:
    terms = {"Element": form.elements, "Immune": form.immune, "Weak": form.weak}
    habitats = [row("Habitat", ", ".join(form.habitats))] if form.habitats else []
    return _card(
        row(form.name, form.note),
        "skull",
        _MONSTER_HUE,
        ", ".join(form.types).title(),
        figures=[("HP", form.hp), ("Armor", form.armor), ("Power", form.power)],
        terms=[(label, names) for label, names in terms.items() if names],
        rows=[*(row(each.name, describe_attack(each)) for each in form.attacks), *habitats],
    )


def cards_of(game: Game, character: Character) -> list[Part]:
    repertoire = game.repertoire(character)
    cards = [
        skill_card(
            skill, repertoire.classes.get(key.split("/")[0]), character.choices.get(skill.slug)
        )
        for key, skill in repertoire.skills.items()
    ]
    for key, gear in character.gear.items():
        item = repertoire.items.get(key)
        shelf = item.category if item else gear.type.replace("stack", "item")
        entry = gear_row(game, character, gear) | {"name": gear.name}
        cards.append(_gear_card(entry, shelf, item))
    return cards
