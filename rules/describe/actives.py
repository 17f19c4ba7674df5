"""One clause for each effect that happens when a skill or an item is used."""

from rules.describe.gear import LASTS
from rules.describe.marks import meaning
from rules.describe.phrases import damage, dice, names, odds, words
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
from rules.engine.terms import MARK_NAMES

_POOLS = {"hp": "HP", "sp": "SP", "either": "HP or SP"}
_STATES = ("airborne", "hidden", "possessed", "held")


def clause(effect: Active, whom: str) -> str:
    """`whom` is empty where the target goes without saying."""
    match effect:
        case Damage():
            return words(
                "deals",
                damage(effect.dice, effect.elements),
                whom and f"{'that you share among' if effect.split else 'to'} {whom}",
            ) + (", ignoring armor" if effect.piercing else "")
        case Restore():
            amount = f"{dice(effect.amount or 'all')} {_POOLS[effect.pool]}"
            if effect.revives:
                return words("revives", whom, "with", amount.replace("all", "full"))
            return words("restores", amount, whom and f"to {whom}")
        case Inflict():
            return _inflict(effect, whom and f"on {whom}")
        case Cure():
            which = names(effect.statuses, "or" if effect.only_one else "and")
            every = "one status" if effect.only_one else "every status"
            return words("removes", which or every, whom and f"from {whom}")
        case Lasting(mark="epic" | "tragic"):
            roll = words("the next", effect.skill and effect.skill.title(), "roll")
            return words("makes", roll, MARK_NAMES[effect.mark], whom and f"for {whom}")
        case Lasting():
            verb = "makes" if whom and effect.mark in _STATES else "gives"
            return f"{words(verb, whom, MARK_NAMES[effect.mark])} ({meaning(effect.mark)})"
        case GrantWeapon():
            return words(
                "gives",
                whom,
                f"a d{effect.die} {'ranged' if effect.ranged else 'melee'} weapon",
                f"that lasts {LASTS[effect.until]}",
                effect.statuses and f"and inflicts {names(effect.statuses)}",
            )
        case Summon():
            return f"summons an ally, {effect.name}, with {effect.hp} HP and a d{effect.die} attack"
    raise ValueError(f"There are no words for {effect!r}.")


def _inflict(effect: Inflict, where: str) -> str:
    chance = effect.chance and odds(effect.chance)
    if not effect.table:
        return words("inflicts", names(effect.statuses), where, chance)
    faces = [f"{face} {status.title()}" for face, status in enumerate(effect.statuses, 1)]
    if len(faces) < effect.table:
        faces.append("higher none")
    table = ", ".join(faces[: effect.table])
    return words(f"inflicts a status picked by a d{effect.table}", where, chance, f"({table})")
