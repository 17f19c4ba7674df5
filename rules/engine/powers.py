"""Carrying out a planned weapon attack, skill or item."""

from collections.abc import Sequence
from typing import Any

from rules.engine.aiming import Plan
from rules.engine.content import Skill, Weapon
from rules.engine.counterattacks import lucky, provoke
from rules.engine.creation import enlist
from rules.engine.damage import Hit, strike
from rules.engine.dice import Formula, formula
from rules.engine.effects import (
    Active,
    Cure,
    Damage,
    GrantWeapon,
    Inflict,
    Lasting,
    Restore,
    Summon,
)
from rules.engine.finishers import Opening, finish, offer_finisher
from rules.engine.game import Game
from rules.engine.gear import counted, earn, stow
from rules.engine.health import cure, inflict, leave_mark, restore, spend
from rules.engine.limits import BLOODLUST_HP, MAX_FIGURE, TYPICAL_ALLY_STATS
from rules.engine.refusals import Refusal
from rules.engine.riders import thrown_with
from rules.engine.rolls import roll_d20
from rules.engine.state import Character, Combatant, Mark
from rules.engine.table import Enemy
from rules.engine.terms import STATS, Outcome, listed
from rules.engine.turns import take_combat_action, take_motion

SUMMONED_STATS = dict(zip(STATS, TYPICAL_ALLY_STATS, strict=True))


class Use:
    """One use of a power, from paying for it to the counterattack that it may draw."""

    def __init__(self, game: Game, character: Character, plan: Plan) -> None:
        self.game, self.character, self.plan, self.power = game, character, plan, plan.power
        self.outcome: Outcome = "success"
        self.opening = Opening(0, ())
        self.to_split: Hit | None = None

    def carry_out(self) -> None:
        game, character, plan = self.game, self.character, self.plan
        if plan.is_combat_action:
            take_combat_action(game, character, plan.near)
        else:
            take_motion(game, character, f"Use {self.power.name}")
        self._announce()
        if self._starts_winding_up():
            return
        if plan.unseeing:
            self.outcome = "fail"
            game.note("attack", f"{character.name} is Blind and misses.", character)
        elif plan.roll:
            self.outcome = roll_d20(game, character, plan.roll).outcome
        for effect in self.power.actives if not plan.unseeing else ():
            if self.outcome in effect.on:
                self._apply(effect)
        if not self.power.actives and self.outcome != "fail":
            game.note("ruling", f"The GM says what comes of {self.power.name}.", character)
        if self.power.deals_damage and self.outcome != "fail":
            self._after_hit()
        if self.power.is_attack:
            character.marks.pop("hidden", None)
        self._hand_over()

    def _announce(self) -> None:
        plan, character = self.plan, self.character
        added = [held.power.name for held in plan.riders]
        what = f"{self.power.name} ({listed(added)})" if added else self.power.name
        aimed = [each.name for each in (*plan.enemies, *plan.friends) if each is not character]
        text = f"{character.name} uses {what}{' on ' if aimed else ''}{listed(aimed)}."
        self.game.note("attack" if self.power.harms else "skill", text, character)
        paid = [held.power.name for held in plan.riders if held.cost]
        spend(self.game, character, plan.cost, listed(paid) or self.power.name)

    def _starts_winding_up(self) -> bool:
        power, character = self.power, self.character
        if not (isinstance(power, Skill) and power.windup and self.game.fight):
            return False
        if character.marks.pop("windup", None):
            return False
        mark = Mark(kind="windup", source=power.name, amount=power.windup, power=power.slug)
        leave_mark(self.game, character, mark)
        return True

    def _reached_by(self, effect: Active) -> Sequence[Combatant]:
        game, character = self.game, self.character
        if effect.to == "target":
            return self.plan.enemies if self.power.harms else self.plan.friends or [character]
        if effect.to == "self":
            return [character]
        standing = [each for each in game.party if each.hp]
        if effect.to == "party":
            return standing
        enemies = game.fight.present if game.fight else []
        return [*enemies, *(each for each in standing if each is not character)]

    def _apply(self, effect: Active) -> None:
        targets = self._reached_by(effect)
        friends = [each for each in targets if isinstance(each, Character)]
        match effect:
            case Damage():
                self._damage(effect, targets)
            case Inflict():
                self._inflict(effect, targets)
            case Restore():
                pool = self.plan.aim.pool if effect.pool == "either" else effect.pool
                amount, working = None, ""
                if effect.amount:
                    amount, working = self.game.dice.total(effect.amount, self.power.name)
                for friend in friends:
                    if friend.hp or (effect.revives and friend.knocked_out):
                        restore(self.game, friend, pool, amount, working if "d" in working else "")
            case Cure():
                for target in targets:
                    self._cure(effect, target)
            case Lasting():
                mark = Mark(kind=effect.mark, source=self.power.name, skill=effect.skill)
                for target in targets:
                    if target.hp:
                        leave_mark(self.game, target, mark)
                if mark.kind == "setup":
                    take_motion(self.game, self.character, "Take aim")
            case GrantWeapon():
                self._grant_weapon(effect)
            case Summon():
                ally = enlist(self.game, self.character, effect.name, SUMMONED_STATS, effect.hp, 0)
                stow(self.game, ally, Weapon(name="Natural weapon", die=effect.die, equipped=True))

    def roll_damage(self, effect: Damage) -> Hit:
        dice, name = self.game.dice, self.power.name
        riders = [(held.effect, held.power.name) for held in self.plan.riders]
        text = effect.dice
        for rider, _ in riders:
            if rider.dice:
                swapped = formula(rider.dice)
                bonus = swapped.bonus + formula(effect.dice).bonus
                least = -MAX_FIGURE if swapped.dice else 0
                text = str(Formula(swapped.dice, max(least, min(bonus, MAX_FIGURE))))
        amount, working = dice.total(text, f"{name} damage")
        elements, piercing = effect.elements, effect.piercing
        for rider, label in riders:
            if rider.best_of_two:
                worse, (amount, working) = sorted([(amount, working), dice.total(text, label)])
                working += f" ({label}: better than {worse[0]})"
        for rider, label in riders:
            elements, piercing = (*elements, *rider.elements), piercing or rider.piercing
            if rider.extra:
                extra, more = dice.total(rider.extra, label)
                amount, working = amount + extra, f"{working} + {more} {label}"
        for rider, label in riders:
            if rider.doubles:
                amount, working = amount * 2, f"({working}) × 2 {label}"
        if self.outcome == "minor" and self.game.rules.minor_half_damage and "success" in effect.on:
            amount, working = -(-amount // 2), f"({working}) ÷ 2"
        return Hit(name, amount, working, tuple(dict.fromkeys(elements)), piercing)

    def _damage(self, effect: Damage, targets: Sequence[Combatant]) -> None:
        hit = self.roll_damage(effect)
        if self.power.harms and not self.game.fight and effect.to in ("target", "everyone_else"):
            report(self.game, hit)
        if effect.split and len(self.plan.enemies) > 1 and hit.amount > 0:
            self.game.note("dice", f"{hit.amount} damage to share out.", working=hit.working)
            self.to_split = hit
            return
        for target in targets:
            self.opening = Opening(strike(self.game, self.character, target, hit), hit.elements)

    def _inflict(self, effect: Inflict, targets: Sequence[Combatant]) -> None:
        """Each target has its own chance. An enemy on paper is None."""
        game, name = self.game, self.power.name
        rolled = effect.chance or effect.table
        on_paper = [None] * (self.plan.aim.count if rolled else 1)
        for target in targets or on_paper:
            if target and not target.hp:
                continue
            if isinstance(target, Enemy) and target.is_shielded:
                game.note("status", f"No status gets past {target.name}’s shield.", target)
                continue
            statuses, working = effect.statuses, ""
            if effect.table:
                face = game.dice.roll(effect.table, name)
                statuses, working = statuses[face - 1 : face], f"d{effect.table} {face}"
            elif effect.chance:
                lands, working = lucky(game, effect.chance, f"{name}’s {statuses[0].title()}")
                statuses = statuses if lands else ()
            if not statuses:
                game.note("dice", f"{name} causes no status.", target, working=working)
            for status in statuses:
                if target:
                    inflict(game, target, status, working)
                else:
                    game.note("status", f"{name} causes {status.title()}.", working=working)

    def _cure(self, effect: Cure, target: Combatant) -> None:
        curable = [s for s in target.statuses if s in effect.statuses or not effect.statuses]
        if effect.only_one and (chosen := self.plan.aim.status):
            if chosen not in curable:
                raise Refusal(f"{target.name} does not suffer {chosen.title()}.")
            curable = [chosen]
        elif effect.only_one and len(curable) > 1:
            raise Refusal(f"Choose the status to remove: {listed(map(str.title, curable), 'or')}.")
        cure(self.game, target, curable)

    def _grant_weapon(self, effect: GrantWeapon) -> None:
        character = self.character
        character.gear = {
            key: gear
            for key, gear in character.gear.items()
            if not (gear.type == "weapon" and gear.until and gear.name == effect.name)
        }
        weapon = Weapon(
            name=effect.name,
            kind=effect.weapon,
            die=effect.die,
            ranged=effect.ranged,
            statuses=effect.statuses,
            until=effect.until,
            equipped=True,
        )
        stow(self.game, character, weapon)
        self.game.note("gear", f"{character.name} wields {weapon.name} (d{weapon.die}).", character)

    def _after_hit(self) -> None:
        game, character, plan = self.game, self.character, self.plan
        for held in plan.riders:
            if held.effect.statuses:
                self._inflict(Inflict(statuses=held.effect.statuses), plan.enemies)
            if held.effect.rob:
                robs, working = lucky(game, held.effect.rob, held.power.name)
                text = f"{held.power.name} {'works' if robs else 'comes up empty'}."
                game.note("dice", text, character, working=working)
                if robs and plan.enemies:
                    self._rob()
        if "bloodlust" in character.marks:
            restore(game, character, "hp", BLOODLUST_HP, character.marks["bloodlust"].source)

    def _rob(self) -> None:
        game, character, enemy = self.game, self.character, self.plan.enemies[0]
        if loot := list(enemy.loot):
            taken = loot.pop(game.dice.pick(range(len(loot))))
            enemy.loot = tuple(loot)
            stow(game, character, taken)
            game.note("loot", f"{character.name} steals {counted(taken)}.", character)
        elif enemy.bux:
            earn(character, enemy.bux)
            game.note("loot", f"{character.name} steals {enemy.bux:,} bux.", character)
            enemy.bux = 0
        else:
            game.tell_gm("ruling", f"{character.name} robs {enemy.name}. Of what?", character)

    def _hand_over(self) -> None:
        """On to the player's next decision or, with none, to the counterattack."""
        game, character, plan, style = self.game, self.character, self.plan, self.plan.style
        subjects = tuple([enemy.id for enemy in plan.enemies])
        provokes = plan.is_combat_action and self.outcome != "success"
        then: dict[str, Any] = {"subjects": subjects, "style": style, "provokes": provokes}
        standing = [enemy for enemy in plan.enemies if enemy.hp]
        can_finish = self.power.deals_damage and self.outcome != "fail" and character.is_up
        if hit := self.to_split:
            text = f"Share {hit.amount} damage from {hit.source} among the enemies."
            details = {"amount": hit.amount, "elements": hit.elements, "piercing": hit.piercing}
            game.prompt("split", text, character, source=hit.source, **details, **then)
            return
        if can_finish and plan.finisher and (standing or not game.fight):
            enemy = standing[0] if standing else None
            finish(game, character, plan.finisher, enemy, plan.aim.spend, self.opening)
        elif can_finish and offer_finisher(game, character, self.power.name, self.opening, **then):
            return
        if provokes:
            rolled_melee = self.power.roll == "melee" and not thrown_with(plan.riders)
            provoke(game, character, subjects, style or ("melee" if rolled_melee else None))


def report(game: Game, hit: Hit) -> None:
    """State the damage to an enemy that is tracked on paper."""
    amount = max(0, hit.amount)
    kinds = [*map(str.title, hit.elements), *(["Piercing"] if hit.piercing else [])]
    text = f"{hit.source} deals {' '.join([str(amount), *kinds])} damage."
    game.note("damage", text, working=f"{hit.working} = {amount}", amount=amount)
