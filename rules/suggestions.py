"""Balanced encounters, drawn from the monsters of a habitat."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from rules.engine import limits
from rules.engine.actions.fights import Foe
from rules.engine.content import Monster
from rules.engine.power import Balance

_TRIES = 60


def suggest(
    monsters: Iterable[Monster], habitat: str, power: int, seed: int, most: int = 4
) -> list[tuple[Foe, ...]]:
    """Different groups of up to three kinds, each within the book's margin of that power."""
    ceiling = power + limits.BALANCED_WITHIN
    natives = [
        each
        for each in monsters
        if (not habitat or habitat in each.habitats) and not each.boss and each.power <= ceiling
    ]
    random = Random(seed)
    found: dict[frozenset[str], tuple[Foe, ...]] = {}
    for _ in range(_TRIES if natives else 0):
        kinds = random.sample(natives, min(len(natives), random.choice((1, 2, 2, 3, 3))))
        counts, total = Counter[str](), 0
        for place in range(limits.MAX_ENEMIES):
            kind = kinds[place] if place < len(kinds) else random.choice(kinds)
            if total and abs(total + kind.power - power) >= abs(total - power):
                break
            counts[kind.slug] += 1
            total += kind.power
        if Balance(power, total).verdict == "balanced":
            found[frozenset(counts)] = tuple(Foe(monster=k, count=n) for k, n in counts.items())
        if len(found) == most:
            break
    return list(found.values())
