"""Riders: the skills, such as Feint, that change an attack."""

from collections.abc import Collection

from rules.engine.content import Power, Weapon
from rules.engine.effects import Finisher, Rider
from rules.engine.game import Game
from rules.engine.refusals import Refusal
from rules.engine.repertoire import Held
from rules.engine.state import Character
from rules.engine.terms import BasicSkill


def fitting_riders(
    game: Game, character: Character, power: Power, weapon: Weapon | None
) -> list[Held[Rider]]:
    if not power.deals_damage:
        return []
    marks = {mark.kind for mark in character.marks.values()}
    return [
        held
        for held in game.repertoire(character).riders
        if held.effect.style in (None, power.style)
        and (held.effect.needs is None or held.effect.needs in marks)
        and (held.effect.weapon is None or (weapon and weapon.kind == held.effect.weapon))
        and (held.effect.targets == 1 or power.target == "enemy")
    ]


def is_automatic(held: Held[Rider]) -> bool:
    return not (held.cost or held.effect.throw or held.effect.dice or held.effect.targets > 1)


def optional_riders(
    game: Game, character: Character, power: Power, weapon: Weapon | None
) -> list[Held[Rider]]:
    fitting = fitting_riders(game, character, power, weapon)
    return [held for held in fitting if not is_automatic(held)]


def thrown_with(riders: list[Held[Rider]]) -> BasicSkill | None:
    return next((held.effect.throw for held in riders if held.effect.throw), None)


def in_flight(riders: list[Held[Rider]], finisher: Held[Finisher] | None) -> list[Held[Rider]]:
    """A throw is a ranged attack, which leaves behind whatever needs Melee."""
    grounded = [held for held in riders if held.effect.style and not held.effect.throw]
    if asked := finisher or next((held for held in grounded if not is_automatic(held)), None):
        raise Refusal(f"{asked.power.name} cannot be added to a throw.")
    return [held for held in riders if held not in grounded]


def reach(power: Power, riders: list[Held[Rider]]) -> int:
    """How many targets a player may pick."""
    return max([power.max_targets, *(held.effect.targets for held in riders)])


def chosen_riders(
    game: Game, character: Character, power: Power, weapon: Weapon | None, named: Collection[str]
) -> tuple[list[Held[Rider]], Held[Finisher] | None]:
    repertoire = game.repertoire(character)
    if not (named or repertoire.riders):
        return [], None
    fitting = fitting_riders(game, character, power, weapon)
    keys = {
        key if key in repertoire.items else repertoire.skill_key(character, key) for key in named
    }
    finishers = [h for h in repertoire.finishers if h.key in keys and h.effect.style == power.style]
    if unfit := keys - {held.key for held in fitting} - {held.key for held in finishers}:
        raise Refusal(_why_unfit(game, character, min(unfit), power))
    if len(finishers) > 1:
        raise Refusal("An attack takes one finisher.")
    riders = [held for held in fitting if held.key in keys or is_automatic(held)]
    return riders, finishers[0] if finishers else None


def _why_unfit(game: Game, character: Character, key: str, power: Power) -> str:
    repertoire = game.repertoire(character)
    added = (repertoire.skills | repertoire.items)[key]
    for rider in (each for each in added.effects if isinstance(each, Rider)):
        if rider.needs and rider.needs not in character.marks:
            return f"{added.name} needs {character.name} to be {rider.needs.title()}."
        if rider.weapon:
            return f"{added.name} needs a {rider.weapon}."
    return f"{added.name} cannot be added to {power.name}."
