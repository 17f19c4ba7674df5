"""How a simulated player weighs attacks. The engine supplies every cost, chance and damage roll."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from rules.engine.actions.combat import Using
from rules.engine.aiming import Plan
from rules.engine.content import Skill
from rules.engine.damage import Hit, defences, why_unharmed
from rules.engine.dice import Dice
from rules.engine.effects import Damage, Inflict
from rules.engine.game import Game
from rules.engine.options import Option
from rules.engine.powers import Use
from rules.engine.refusals import Refusal
from rules.engine.rolls import alternatives
from rules.engine.state import Character
from rules.engine.table import Enemy
from rules.engine.terms import OUTCOMES

# What things are worth to a player, in points of damage.
KILL, STATUS, SP, ITEM = 3.0, 0.5, 0.25, 1.0
_SAMPLES = 24
_STRIDES = (1, 7, 11, 5, 13, 17, 19)


class EvenDice(Dice):
    """Over all the samples, each die of a roll shows its faces evenly, and out of step."""

    def __init__(self, sample: int) -> None:
        self.sample, self.rolled = sample, 0

    def roll(self, sides: int, why: str) -> int:
        step = self.sample * _STRIDES[self.rolled % len(_STRIDES)] % _SAMPLES
        self.rolled += 1
        return int((step + 0.5) / _SAMPLES * sides) + 1


@dataclass(eq=False)
class Tactic:
    """An attack with its riders."""

    action: Using
    plan: Plan
    item: str | None
    costs: list[int]
    """For one target, for two, and so on, as far as it reaches."""
    hits: list[tuple[float, list[Hit]]]
    """The chance of each damaging effect, with a spread of its rolls."""
    hits_all: bool
    shares: bool
    _damage: dict[tuple[str, int], list[tuple[float, int]]] = field(default_factory=dict)
    _aimed: dict[tuple[str, ...], Using] = field(default_factory=dict)

    def aimed_at(self, targets: tuple[str, ...]) -> Using:
        if targets not in self._aimed:
            self._aimed[targets] = self.action.model_copy(update={"targets": targets})
        return self._aimed[targets]

    def worth(self, enemy: Enemy, crowd: int) -> float:
        """Against one enemy of `crowd`. Damage beyond its HP is wasted."""
        known = enemy.id, stage_of(enemy)
        if known not in self._damage:
            self._damage[known] = self._damage_to(enemy)
        among = crowd if self.shares else 1
        worth = sum(
            chance * (amount / among if amount < enemy.hp * among else enemy.hp + KILL)
            for chance, amount in self._damage[known]
        )
        inflicts = any(isinstance(each, Inflict) for each in self.plan.power.actives)
        inflicts = inflicts or any(held.effect.statuses for held in self.plan.riders)
        return worth + STATUS * inflicts

    def _damage_to(self, enemy: Enemy) -> list[tuple[float, int]]:
        chances: dict[int, float] = {}
        for chance, hits in self.hits:
            if not why_unharmed(enemy, hits[0]):
                change = sum(amount for _, amount in defences(enemy, hits[0]))
                for hit in hits:
                    amount = max(0, hit.amount + change)
                    chances[amount] = chances.get(amount, 0) + chance / len(hits)
        return [(chance, amount) for amount, chance in chances.items()]


def stage_of(enemy: Enemy) -> int:
    """Changes whenever a boss's defences do."""
    return 2 * len(enemy.boss.forms) + bool(enemy.boss.mechanism) if enemy.boss else 0


def _variants(game: Game, character: Character, option: Option) -> Iterator[Using]:
    """Plain, and with each rider or pair of riders; always rolling the best skill allowed."""
    choices: dict[str, object] = {}
    if skill := option.power.roll:
        best = max([skill, *alternatives(game, character, skill)], key=character.bonus)
        choices["roll_with"] = None if best == skill else best
    keys = [held.key for held in option.riders][:8]
    for count in range(3):
        for riders in combinations(keys, count):
            yield option.action.model_copy(update=choices | {"riders": riders})


def _costs(game: Game, character: Character, action: Using, enemies: Sequence[str]) -> list[int]:
    costs = []
    for count in range(1, len(enemies) + 1):
        aimed = action.model_copy(update={"targets": tuple(enemies[:count])})
        try:
            costs.append(aimed.preview(game, character).cost)
        except Refusal:
            break
    return costs


def _hits(game: Game, character: Character, plan: Plan) -> Iterator[tuple[float, list[Hit]]]:
    use = Use(game, character, plan)
    for effect in plan.power.actives:
        if isinstance(effect, Damage) and effect.to == "target":
            odds = zip(OUTCOMES, plan.roll.odds if plan.roll else (1, 0, 0), strict=True)
            hits = []
            for sample in range(_SAMPLES):
                game.dice = EvenDice(sample)
                hits.append(use.roll_damage(effect))
            yield sum(chance for outcome, chance in odds if outcome in effect.on), hits


def tactics_of(game: Game, character: Character, option: Option) -> Iterator[Tactic]:
    """`game` is a rehearsal, in which the character can afford anything."""
    power = option.power
    if not power.deals_damage or (isinstance(power, Skill) and power.windup):
        return
    enemies = list(game.open_fight().enemies)
    shares = any(isinstance(each, Damage) and each.split for each in power.actives)
    for action in _variants(game, character, option):
        try:
            plan = action.preview(game, character)
        except Refusal:
            continue
        hits_all = power.target == "enemies"
        if hits_all:
            each = plan.cost // len(enemies) if getattr(power, "per_target", False) else 0
            costs = [plan.cost - each * absent for absent in reversed(range(len(enemies)))]
        else:
            costs = _costs(game, character, action, enemies)
        item = option.key if option.kind == "item" else None
        hits = list(_hits(game, character, plan))
        yield Tactic(action, plan, item, costs, hits, hits_all, shares)
