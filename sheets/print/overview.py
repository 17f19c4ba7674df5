"""What the party's one-page overview says."""

from rules.engine.game import Game
from rules.engine.gear import counted
from rules.engine.power import character_power, party_power
from rules.engine.state import Character
from rules.engine.table import HouseRules
from sheets.print.characters import AIDS, row, vitals
from sheets.print.typeset import Part


def overview(game: Game, campaign: str, members: list[Character]) -> Part:
    stash = game.table.stash
    treasure = [*([f"{stash.bux:,} bux"] if stash.bux else []), *map(counted, stash.gear.values())]
    house_rules = [
        f"{rule.title}."
        for name, rule in HouseRules.model_fields.items()
        if getattr(game.rules, name)
    ]
    rows = [row("Party stash", ", ".join(treasure)), row("House rules", *house_rules)]
    return AIDS | {
        "kind": "overview",
        "name": "Party overview",
        "campaign": campaign,
        "subtitle": f"Party power {party_power(game)}",
        "members": [_member(game, each) for each in members],
        "rows": [each for each in rows if each["text"]],
    }


def _member(game: Game, character: Character) -> Part:
    repertoire = game.repertoire(character)
    weapon = repertoire.weapon(None)
    return vitals(game, character) | {
        "power": character_power(game, character),
        "weapon": f"{weapon.name} {repertoire.damage_of(weapon)}",
    }
