"""Planning the use of a weapon, skill or item: its targets, riders, cost and roll.

Nothing here changes the game, so a page shows the same plan that the action carries out.
"""

from dataclasses import dataclass
from functools import lru_cache

from pydantic import Field

from rules.engine import limits
from rules.engine.content import Item, Power, Skill, Weapon
from rules.engine.effects import Cure, Damage, Effect, Finisher, Inflict, Lasting, Restore, Rider
from rules.engine.game import Game
from rules.engine.health import why_not_able, why_not_afford
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.repertoire import Held
from rules.engine.riders import chosen_riders, in_flight, reach, thrown_with
from rules.engine.rolls import RollPlan, alternatives, plan_roll
from rules.engine.schema import Key, Schema
from rules.engine.state import Character, Mark
from rules.engine.table import Enemy
from rules.engine.terms import BasicSkill, Edge, Pool, Status, Style, listed
from rules.engine.turns import why_no_combat_action


class Modifiers(Schema):
    """What a player adds to a d20 roll."""

    edge: Edge | None = None
    toggles: tuple[Key, ...] = Field((), max_length=20)
    bonus: int = Field(0, ge=-20, le=20)


class Aim(Modifiers):
    """A player's choices in using something."""

    targets: tuple[Key, ...] = Field((), max_length=60)
    count: int = Field(1, ge=1, le=limits.MAX_ENEMIES)
    """The number of enemies aimed at, when they are tracked on paper."""
    riders: tuple[Key, ...] = Field((), max_length=20)
    """Skills added to an attack. A finisher named here is paid for only after a hit."""
    roll_with: BasicSkill | None = None
    spend: int = Field(1, ge=1, le=limits.MAX_POOL)
    status: Status | None = None
    pool: Pool = "hp"


@dataclass(slots=True)
class Plan:
    key: str
    power: Power
    aim: Aim
    enemies: list[Enemy]
    friends: list[Character]
    style: Style | None
    """That of the power, unless the weapon is thrown."""
    riders: list[Held[Rider]]
    finisher: Held[Finisher] | None
    cost: int
    roll: RollPlan | None
    is_combat_action: bool
    near: bool | None
    """Where it leaves the character: next to the enemies, away, or wherever they were."""
    unseeing: bool
    """Blind makes it miss."""

    @property
    def odds(self) -> tuple[float, float, float] | None:
        return (0, 0, 1) if self.unseeing else self.roll.odds if self.roll else None

    @property
    def most_sp(self) -> int:
        """The cost with that of the roll's toggles, and of a finisher if the attack hits."""
        finisher = self.finisher
        later = finisher.cost + (0 if finisher.effect.kill else self.aim.spend) if finisher else 0
        return self.cost + later + (self.roll.cost if self.roll else 0)

    def why_too_costly(self, character: Character) -> str | None:
        name = "This attack" if self.aim.riders else self.power.name
        return why_not_afford(character, self.most_sp, name)


@lru_cache(maxsize=1024)
def as_power(weapon: Weapon, dice: str) -> Skill:
    """A weapon attack is a free skill that rolls Melee or Shoot."""
    effects: list[Effect] = [Damage(dice=dice, elements=weapon.elements, piercing=weapon.piercing)]
    if weapon.statuses:
        effects.append(Inflict(statuses=weapon.statuses))
    return Skill(
        slug="attack",
        name=weapon.name,
        target="enemy",
        roll=weapon.roll,
        style=weapon.style,
        effects=tuple(effects),
    )


def candidates(game: Game, character: Character, power: Power) -> list[Character] | list[Enemy]:
    """Whom a power can be used on; oneself first."""
    if power.harms:
        return game.fight.present if game.fight else []
    if power.target == "fallen":
        return [each for each in game.heroes if not each.hp]
    if power.target in ("friend", "party"):
        return [character, *(each for each in game.party if each.hp and each is not character)]
    return [character] if power.target == "self" else []


def _targets(
    game: Game, character: Character, power: Power, aim: Aim, most: int
) -> tuple[list[Enemy], list[Character]]:
    able = {each.id: each for each in candidates(game, character, power)}
    if not able and power.target == "fallen":
        raise Refusal(f"{power.name} needs someone who is knocked out.")
    if not able and power.is_attack and game.fight:
        raise Refusal("No enemy is left to target.")
    if power.target not in ("enemy", "friend", "fallen"):
        keys = list(able)
    elif aim.targets:
        keys = list(dict.fromkeys(aim.targets))
    elif not power.actives and power.harms:
        keys = []  # Gust can blow a door away too.
    elif len(able) > 1 and power.target != "friend":
        raise Refusal(f"Choose a target for {power.name}.")
    else:
        keys = list(able)[:1]
    for key in keys:
        if key not in able:
            raise Refusal(_why_not_a_target(game, power, key))
    if power.target in ("enemy", "friend", "fallen") and (len(keys) or aim.count) > most:
        raise Refusal(f"{power.name} reaches {'one target' if most == 1 else f'{most} targets'}.")
    chosen = [able[key] for key in keys]
    return (
        [each for each in chosen if isinstance(each, Enemy)],
        [each for each in chosen if isinstance(each, Character)],
    )


def _why_not_a_target(game: Game, power: Power, key: str) -> str:
    if friend := game.characters.get(key):
        if power.harms:
            return f"{power.name} is for enemies, and {friend.name} is not one."
        if power.target == "fallen" and friend.is_up:
            return f"{friend.name} is not knocked out."
        return f"{why_not_able(friend)} {power.name} cannot help."
    enemy = game.fight.enemies.get(key) if game.fight else None
    if enemy and not enemy.hidden:
        return f"{enemy.name} is already defeated." if power.harms else f"{enemy.name} is an enemy."
    return "That target is not here."


def _check_setting(game: Game, power: Power) -> None:
    if game.fight:
        if power.setting == "calm":
            raise Refusal(f"{power.name} does not work in a fight.")
        return
    recharges = (
        game.rules.recharge_only_in_fights
        and isinstance(power, Skill)
        and not power.cost
        and any(isinstance(each, Restore) and each.pool == "sp" for each in power.effects)
    )
    if power.setting == "fight" or recharges:
        game.ask_first(f"{power.name} works only in a fight. Is one being run on paper?")


def plan_use(
    game: Game, character: Character, key: str, power: Power, aim: Aim, weapon: Weapon | None = None
) -> Plan:
    """Refuses whatever would make the use illegal, except its cost."""
    refuse_if(why_not_able(character))
    _check_setting(game, power)
    riders, finisher = chosen_riders(game, character, power, weapon, aim.riders)
    style = power.style
    if throw := thrown_with(riders):
        style, riders = None, in_flight(riders, finisher)
    is_combat_action = power.harms or not isinstance(power, Item)
    if is_combat_action:
        melee = "melee" in (style, throw or power.roll)
        refuse_if(why_no_combat_action(game, character, melee=melee))
    enemies, friends = _targets(game, character, power, aim, reach(power, riders))

    count = len(enemies) + len(friends) or aim.count
    releasing = "windup" in character.marks and character.marks["windup"].power == power.slug
    priced = [held.power for held in riders] + ([] if releasing else [power])
    cost = sum([p.cost * (count if p.per_target else 1) for p in priced if isinstance(p, Skill)])

    roll = None
    harsh = game.rules.harm_rolls_aura and power.is_attack and isinstance(power, Skill)
    if skill := throw or power.roll or ("aura" if harsh else None):
        if aim.roll_with not in (None, skill, *alternatives(game, character, skill)):
            raise Refusal(f"{power.name} rolls {skill.title()}.")
        roll = plan_roll(
            game,
            character,
            aim.roll_with or skill,
            edge=aim.edge,
            toggles=aim.toggles,
            bonus=aim.bonus,
            purpose="attack" if power.is_attack else None,
            enemies=enemies,
            using=key,
        )

    away = throw or power.ranged or style == "shot"
    near = False if away else True if style == "melee" else None
    needs_sight = power.is_attack and (power.target == "enemy" or power.style is not None)
    unseeing = needs_sight and "blind" in character.activated
    return Plan(
        key, power, aim, enemies, friends, style, riders, finisher, cost, roll, is_combat_action,
        near, unseeing,
    )  # fmt: skip


def why_pointless(plan: Plan) -> str | None:
    """Why healing, curing or boosting would change nothing."""
    if not (plan.friends and plan.power.actives):
        return None
    for friend in plan.friends:
        for effect in plan.power.actives:
            match effect:
                case Restore():
                    pool = plan.aim.pool if effect.pool == "either" else effect.pool
                    idle = (
                        friend.hp == friend.max_hp if pool == "hp" else friend.sp == friend.max_sp
                    )
                case Cure():
                    idle = not set(friend.statuses) & set(effect.statuses or friend.statuses)
                case Lasting():
                    idle = Mark(kind=effect.mark, source=plan.power.name).key in friend.marks
                case _:
                    idle = False
            if not idle:
                return None
    return f"{plan.power.name} would do nothing for {listed(each.name for each in plan.friends)}."
