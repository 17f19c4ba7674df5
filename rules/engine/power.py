"""The book's measure of an encounter: the party's power against the enemies'."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.engine import limits
from rules.engine.content import Form, Monster
from rules.engine.dice import formula
from rules.engine.effects import Damage, GrantWeapon, Rider
from rules.engine.game import Game
from rules.engine.state import Character


def highest_attack_die(game: Game, character: Character) -> int:
    """Counts one die of any weapon or known skill, so 2d6 gives 6."""
    repertoire = game.repertoire(character)
    sides = [repertoire.die_of(weapon) for weapon in repertoire.weapons.values()]
    for skill in repertoire.skills.values():
        for effect in skill.effects:
            if isinstance(effect, Damage) and skill.harms:
                sides += formula(effect.dice).dice
            elif isinstance(effect, GrantWeapon):
                sides.append(effect.die)
            elif isinstance(effect, Rider):
                sides += formula(effect.dice or "0").dice + formula(effect.extra or "0").dice
    return max(sides)


def character_power(game: Game, character: Character) -> int:
    """At full health, so that an encounter's balance does not move with each scratch."""
    return character.max_hp + character.max_sp + highest_attack_die(game, character)


def party_power(game: Game) -> int:
    return sum(character_power(game, character) for character in game.party)


def big_bad_power(game: Game) -> int:
    return limits.BIG_BAD_TIMES * party_power(game)


def forms_of(monster: Monster) -> tuple[Form, ...]:
    return (monster, *(monster.boss.forms if monster.boss else ()))


def enemy_power(monsters: Iterable[Monster]) -> int:
    """Every form of a boss has to be beaten, so each one counts."""
    return sum(form.power for monster in monsters for form in forms_of(monster))


class Balance(NamedTuple):
    party: int
    enemies: int

    @property
    def gap(self) -> int:
        return self.enemies - self.party

    @property
    def verdict(self) -> Literal["easy", "balanced", "hard"]:
        if abs(self.gap) <= limits.BALANCED_WITHIN:
            return "balanced"
        return "hard" if self.gap > 0 else "easy"


def scaled(monster: Monster, power: int) -> Monster:
    """The monster with its HP changed to give that power, shared among its forms in proportion."""
    forms = forms_of(monster)
    hp_now = sum(form.hp for form in forms)
    hp_wanted = power - (enemy_power([monster]) - hp_now)
    shares = [form.hp * hp_wanted // hp_now for form in forms]
    shares[-1] += hp_wanted - sum(shares)
    first, *later = (
        form.model_dump(exclude={"boss"}) | {"hp": min(max(1, hp), limits.MAX_FIGURE)}
        for form, hp in zip(forms, shares, strict=True)
    )
    boss = monster.boss and monster.boss.model_dump() | {"forms": later}
    return Monster.model_validate(first | {"boss": boss})
