"""A simulated player: revive, heal, then use the best attack that can be paid for."""

from collections.abc import Iterable
from contextlib import suppress

from rules.engine.actions.base import Action
from rules.engine.actions.combat import Finish, React, Split, Using
from rules.engine.actions.recovery import ConfirmDeath
from rules.engine.counterattacks import reactions
from rules.engine.dice import formula
from rules.engine.effects import Cure, Inflict, Reaction, Restore
from rules.engine.finishers import finishers, spendable, still_standing, why_futile
from rules.engine.game import Game
from rules.engine.options import Kind, Option, options
from rules.engine.refusals import Refusal
from rules.engine.state import Character
from rules.engine.table import Enemy, Fighter, Prompt
from rules.engine.terms import Pool
from rules.forecast.attacks import ITEM, SP, Tactic, stage_of, tactics_of

HEAL_AT = 0.4
"""The share of their HP at which someone is healed."""
RECHARGE_BELOW = 2
WORTH_FINISHING = 8
"""The HP at which an enemy is worth a chance to kill it outright."""
_MOST_WEAPONS, _MOST_REMEMBERED = 12, 2_000


def _restores(option: Option, pool: str) -> float:
    """On average, and endlessly if it fills the pool. Nothing, if it has side effects."""
    actives = option.power.actives
    if option.power.harms or any(isinstance(each, Inflict) for each in actives):
        return 0
    return max(
        (
            formula(each.amount).average if each.amount else float("inf")
            for each in actives
            if isinstance(each, Restore) and each.pool in (pool, "either")
        ),
        default=0,
    )


def _best_first(known: Iterable[Option], pool: str, *targets: str) -> list[Option]:
    fitting = [each for each in known if each.power.target in targets and _restores(each, pool)]
    return sorted(fitting, key=lambda each: _restores(each, pool), reverse=True)


class Player:
    """Made once for a character, and then plays any number of fights."""

    def __init__(self, rehearsal: Game, character: Character) -> None:
        weapons = options(rehearsal, character, "attack")[:_MOST_WEAPONS]
        known = weapons + options(rehearsal, character, "skill", "item")
        self.tactics = [each for one in known for each in tactics_of(rehearsal, character, one)]
        self.revivals = _best_first(known, "hp", "fallen")
        self.heals = _best_first(known, "hp", "friend", "party", "self")
        spends = any(each.costs[0] for each in self.tactics) or any(
            each.kind == "skill" for each in self.heals
        )
        self.recharges = _best_first(known, "sp", "friend", "party", "self") if spends else []
        self.cures = [
            (option, effect.statuses)
            for option in known
            for effect in option.power.actives
            if option.kind == "item" and isinstance(effect, Cure) and not effect.only_one
        ]
        aids = (*self.revivals, *self.heals, *self.recharges, *(each for each, _ in self.cures))
        self._tends_with = {each.kind for each in aids}
        self._worths: dict[tuple[str, int, int, int], list[float]] = {}

    def tend(self, game: Game, me: Character, kind: Kind) -> Using | None:
        """The item or skill, by `kind`, that someone needs now."""
        if kind not in self._tends_with:
            return None
        for option, patient, pool in self._needs(game, me):
            if option.kind != kind or (kind == "item" and option.key not in me.gear):
                continue
            action = option.action.model_copy(update={"targets": (patient.id,), "pool": pool})
            with suppress(Refusal):
                plan = action.preview(game, me)
                if plan.cost <= me.sp and any(patient is each for each in plan.friends):
                    return action
        return None

    def _needs(self, game: Game, me: Character) -> list[tuple[Option, Character, Pool]]:
        """The most urgent first."""
        needs: list[tuple[Option, Character, Pool]] = []
        neediest = me
        for each in game.party:
            if not each.hp:
                needs += [(option, each, "hp") for option in self.revivals]
            elif each.hp * neediest.max_hp < neediest.hp * each.max_hp:
                neediest = each
        for patient in (neediest, me):
            if patient.hp <= patient.max_hp * HEAL_AT:
                needs += [(option, patient, "hp") for option in self.heals]
        if me.sp < RECHARGE_BELOW and me.sp < me.max_sp:
            needs += [(option, me, "sp") for option in self.recharges]
        for status in me.statuses:
            needs += [(o, me, "hp") for o, cured in self.cures if status in (cured or me.statuses)]
        return needs

    def attack(self, game: Game, me: Character, fighter: Fighter) -> Using | None:
        enemies = game.open_fight().present
        crowd = len(enemies)
        columns = zip(*[self._worths_against(e, crowd) for e in enemies], strict=True)
        rooted = fighter.near if fighter.moved else None
        blind = "blind" in me.activated
        best: tuple[Tactic, tuple[float, ...], int] | None = None
        most = float("-inf")
        for tactic, worths in zip(self.tactics, columns, strict=True):
            costs = tactic.costs
            if tactic.hits_all:
                count, worth = crowd, sum(worths) - SP * costs[crowd - 1]
            else:
                count, worth = 1, max(worths) - SP * costs[0]
                if len(costs) > 1:
                    count, worth = _best_reach(worths, costs, me.sp)
            if tactic.item:
                worth -= ITEM
            if worth <= most or costs[count - 1] > me.sp or (blind and tactic.plan.unseeing):
                continue
            in_reach = rooted is None or tactic.plan.near in (None, rooted)
            if in_reach and (tactic.item is None or tactic.item in me.gear):
                best, most = (tactic, worths, count), worth
        if best is None:
            return None
        tactic, worths, count = best
        ranked = sorted(range(crowd), key=lambda place: (-worths[place], enemies[place].hp))
        return tactic.aimed_at(tuple([enemies[place].id for place in sorted(ranked[:count])]))

    def _worths_against(self, enemy: Enemy, crowd: int) -> list[float]:
        known = enemy.id, stage_of(enemy), enemy.hp, crowd
        if known not in self._worths:
            if len(self._worths) >= _MOST_REMEMBERED:
                self._worths.clear()
            self._worths[known] = [each.worth(enemy, crowd) for each in self.tactics]
        return self._worths[known]


def _best_reach(worths: tuple[float, ...], costs: list[int], sp: int) -> tuple[int, float]:
    """How many targets to pay for, and what that is worth."""
    count, most, total = 1, float("-inf"), 0.0
    for place, (worth, cost) in enumerate(zip(sorted(worths, reverse=True), costs, strict=False)):
        total += worth
        if cost <= sp and total - SP * cost > most:
            count, most = place + 1, total - SP * cost
    return count, most


def _protection(reaction: Reaction) -> float:
    dodge = reaction.dodge
    return (dodge.high - dodge.low + 1) / dodge.die if dodge else 1


def _finisher(game: Game, me: Character, prompt: Prompt) -> Finish:
    for held in finishers(game, me, prompt.style):
        for enemy in still_standing(game, prompt):
            needed = enemy.hp + prompt.amount
            if held.effect.kill and not enemy.boss and enemy.hp >= WORTH_FINISHING:
                return Finish(skill=held.key, target=enemy.id)
            if needed in spendable(me, held) and not why_futile(held, enemy, prompt.elements):
                return Finish(skill=held.key, target=enemy.id, spend=needed)
    return Finish()


def answer(game: Game, me: Character, prompt: Prompt) -> Action | None:
    """None for a decision that has no bearing on this fight."""
    match prompt.kind:
        case "reaction":
            able = reactions(game, me, prompt.style)
            best = max(able, key=lambda held: _protection(held.effect), default=None)
            return React(skill=best.key if best else None)
        case "finisher":
            return _finisher(game, me, prompt)
        case "split":
            return Split()
        case "death":
            return ConfirmDeath()
    return None
