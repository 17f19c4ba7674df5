"""A character's menu: each attack, skill and item, either planned or closed with a reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.engine.actions.combat import Attack, UseItem, UseSkill, Using
from rules.engine.aiming import Plan, as_power, candidates
from rules.engine.content import Power, Weapon
from rules.engine.effects import Rider
from rules.engine.game import Game
from rules.engine.refusals import Refusal
from rules.engine.repertoire import Held
from rules.engine.riders import optional_riders
from rules.engine.state import Character, Combatant

Kind = Literal["attack", "skill", "item"]


@dataclass(slots=True)
class Option:
    kind: Kind
    key: str
    power: Power
    action: Using
    """Aimed at the first possible target. Its `preview` gives the plan for any other aim."""
    targets: Sequence[Combatant]
    riders: list[Held[Rider]]
    """Those that the player may add; the automatic ones are in the plan."""
    plan: Plan | None
    why_not: str | None

    @property
    def fields(self) -> dict[str, str]:
        """The action, not yet aimed."""
        named = "weapon" if self.kind == "attack" else self.kind
        return {"action": self.action.action, named: self.key}


def usable(game: Game, character: Character) -> Iterator[tuple[Kind, str, Power, Weapon | None]]:
    repertoire = game.repertoire(character)
    for key, weapon in repertoire.weapons.items():
        yield "attack", key, as_power(weapon, repertoire.damage_of(weapon)), weapon
    for key, skill in repertoire.skills.items():
        if skill.target or (skill.cost and not skill.effects):
            yield "skill", key, skill, None
    for key, item in repertoire.items.items():
        if item.target:
            yield "item", key, item, None


def options(game: Game, character: Character, *kinds: Kind) -> list[Option]:
    """Weapon attacks, skills and items; or only those of the given kinds."""
    found = []
    game.confirmed = True
    for kind, key, power, weapon in usable(game, character):
        if kinds and kind not in kinds:
            continue
        targets = candidates(game, character, power)
        first = tuple(each.id for each in targets[:1])
        action: Using
        if kind == "attack":
            action = Attack(weapon=key, targets=first)
        elif kind == "skill":
            action = UseSkill(skill=key, targets=first)
        else:
            action = UseItem(item=key, targets=first)
        try:
            plan, why_not = action.preview(game, character), None
        except Refusal as refusal:
            plan, why_not = None, str(refusal)
        riders = optional_riders(game, character, power, weapon)
        found.append(Option(kind, key, power, action, targets, riders, plan, why_not))
    return found
