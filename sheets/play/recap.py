"""An evening in brief. It is made of what the whole table heard, so everyone reads the same."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from rules.engine.facts import TABLE
from rules.engine.terms import OUTCOMES
from sheets.access import Seat

BREAK = timedelta(hours=5)
"""A silence that parts two evenings."""
MAX_EVENTS = 2_000
HEADINGS = {
    "level": "levels", "mastery": "levels", "loot": "loot", "knockout": "falls", "death": "falls",
    "defeat": "defeats",
}  # fmt: skip

Row = tuple[int, datetime, list[dict[str, Any]]]


@dataclass
class Luck:
    """Successes, Minor Successes and Fails: as rolled, and as the odds of those rolls foretold."""

    name: str
    rolled: list[float] = field(default_factory=lambda: [0, 0, 0])
    expected: list[float] = field(default_factory=lambda: [0, 0, 0])

    @property
    def rolls(self) -> float:
        return sum(self.rolled)

    @property
    def margin(self) -> float:
        """Steps above the odds, where a Fail, a Minor Success and a Success are a step apart."""
        return self.rolled[0] - self.expected[0] - (self.rolled[2] - self.expected[2])


@dataclass
class Recap:
    began: datetime | None = None
    ended: datetime | None = None
    earlier: int | None = None
    """Pass it as `before`, for the evening before this one."""
    lines: dict[str, list[str]] = field(default_factory=dict)
    luck: dict[str, Luck] = field(default_factory=dict)


def recap(seat: Seat, before: int | None = None) -> Recap:
    told = Recap()
    rows = _latest_first(seat, before or seat.campaign.revision + 1)
    for count, (number, created, facts) in enumerate(rows):
        if count == MAX_EVENTS or (told.began and told.began - created > BREAK):
            told.earlier = number + 1
            break
        told.began, told.ended = created, told.ended or created
        for fact in reversed(facts):
            if fact.get("audience", TABLE) == TABLE:
                _count(seat, told, fact)
    for lines in told.lines.values():
        lines.reverse()
    return told


def _latest_first(seat: Seat, before: int) -> Iterator[Row]:
    """Read a few at a time, since an evening ends long before the limit."""
    standing = seat.campaign.events.filter(audience=TABLE, undone=False).exclude(action="undo")
    events = standing.filter(number__lt=before).order_by("-number")
    columns = events.values_list("number", "created", "facts")
    return columns[: MAX_EVENTS + 1].iterator(chunk_size=25)


def _count(seat: Seat, told: Recap, fact: dict[str, Any]) -> None:
    roll, roller = fact.get("roll"), seat.game.characters.get(fact.get("subject", ""))
    heading = "moments" if roll and roller and roll.get("special") else HEADINGS.get(fact["kind"])
    if heading:
        told.lines.setdefault(heading, []).append(fact["text"])
    if roll and roller and roll["faces"] and not roll.get("initiative"):
        luck = told.luck.get(roller.id) or told.luck.setdefault(roller.id, Luck(roller.name))
        luck.rolled[OUTCOMES.index(roll["outcome"])] += 1
        luck.expected = [sum(pair) for pair in zip(luck.expected, roll["odds"], strict=True)]
