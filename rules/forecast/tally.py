"""Counting how fights went, and turning the counts into estimates with a margin of error."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from rules.engine.game import Game
from rules.engine.state import Character

Tally = Counter[str]
"""Whole numbers by name, so that tallies add up exactly, in any order, and travel as JSON."""

_Z = 1.96
_BARS = 10


def _carried(character: Character) -> int:
    return sum([each.quantity for each in character.gear.values() if each.type == "stack"])


def record(before: Game, after: Game, countdown: int) -> Tally:
    """One finished fight."""
    fight, party = after.open_fight(), list(before.characters.values())
    pairs = [(each, after.characters[each.id]) for each in party]
    fell = {fact.subject for fact in after.facts if fact.kind in ("knockout", "death")}
    wiped = not any(now.hp for _, now in pairs if not now.is_ally)
    tally = Counter(
        {
            "fights": 1,
            "win": int(fight.is_won and not wiped),
            "wipe": int(wiped),
            "knockout": int(any(each.id in fell and not each.is_ally for each in party)),
            "death": int(wiped or any(n.standing == "dead" and not n.is_ally for _, n in pairs)),
            "in time": int(fight.is_won and not wiped and fight.round <= countdown),
            f"rounds {fight.round}": 1,
        }
    )
    amounts = {
        "rounds": fight.round,
        "hp": sum([was.hp - now.hp for was, now in pairs]),
        "sp": sum([was.sp - now.sp for was, now in pairs]),
        "items": sum([_carried(was) - _carried(now) for was, now in pairs]),
    }
    for name, amount in amounts.items():
        tally[name], tally[f"{name}²"] = amount, amount * amount
    for place, each in enumerate(party):
        tally[f"falls {place}"] = int(each.id in fell)
    return tally


class Estimate(NamedTuple):
    """A figure, and the range that holds the true one 19 times in 20."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.value - self.low, self.high - self.value)


def chance(times: int, of: int) -> Estimate:
    """Wilson's interval, which still leaves room for doubt when something never happened."""
    share, weight = times / of, _Z * _Z / of
    centre = (share + weight / 2) / (1 + weight)
    reach = _Z * sqrt(share * (1 - share) / of + weight / (4 * of)) / (1 + weight)
    return Estimate(share, max(0, centre - reach), min(1, centre + reach))


class Risk(NamedTuple):
    character: Character
    falls: Estimate


class Span(NamedTuple):
    first: int
    last: int
    share: Estimate


@dataclass(frozen=True)
class Forecast:
    party: list[Character]
    tally: Tally

    @property
    def fights(self) -> int:
        return self.tally["fights"]

    def chance(self, name: str) -> Estimate:
        """Of "win", "knockout", "wipe", "death", or a win "in time" to stop a countdown."""
        return chance(self.tally[name], self.fights)

    @property
    def undecided(self) -> int:
        return self.fights - self.tally["win"] - self.tally["wipe"]

    def mean(self, name: str) -> Estimate:
        """Of "rounds", or of the "hp", "sp" or "items" that the party is down by at the end."""
        mean = self.tally[name] / self.fights
        spread = max(0, self.tally[f"{name}²"] / self.fights - mean * mean)
        reach = _Z * sqrt(spread / max(1, self.fights - 1))
        return Estimate(mean, mean - reach, mean + reach)

    @property
    def risks(self) -> list[Risk]:
        """The most at risk first."""
        risks = [Risk(each, self.chance(f"falls {n}")) for n, each in enumerate(self.party)]
        return sorted(risks, key=lambda risk: -risk.falls.value)

    @property
    def lengths(self) -> list[Span]:
        """How many rounds fights lasted, in a few even spans."""
        seen = {int(k.split()[1]): n for k, n in self.tally.items() if k.startswith("rounds ")}
        width = (max(seen) - min(seen)) // _BARS + 1
        spans = [range(first, first + width) for first in range(min(seen), max(seen) + 1, width)]
        counts = [sum(seen.get(rounds, 0) for rounds in span) for span in spans]
        return [
            Span(span[0], span[-1], chance(count, self.fights))
            for span, count in zip(spans, counts, strict=True)
        ]
