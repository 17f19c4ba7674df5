"""An evening in brief. It is made of what the whole table heard, so everyone reads the same."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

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

Json = dict[str, Any]


@dataclass
class Luck:
    """Successes, Minor Successes and Fails: as rolled, and as the odds of those rolls foretold."""

    name: str
    rolled: list[int]
    expected: list[float]

    @property
    def rolls(self) -> int:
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
    partial: int = 0
    """How many events it covers, if the evening had more than can be read at once."""
    lines: dict[str, list[str]] = field(default_factory=dict)
    luck: dict[str, Luck] = field(default_factory=dict)


def recap(seat: Seat, before: int | None = None) -> Recap:
    told, rolls = Recap(), defaultdict[str, list[Json]](list)
    rows = _latest_first(seat, before or seat.campaign.revision + 1)
    for count, (number, created, text) in enumerate(rows):
        same_evening = not told.began or told.began - created <= BREAK
        if count == MAX_EVENTS or not same_evening:
            told.earlier, told.partial = number + 1, count * same_evening
            break
        told.began, told.ended = created, told.ended or created
        for fact in reversed(from_json(text)):
            _sort(seat, fact, told.lines, rolls)
    for lines in told.lines.values():
        lines.reverse()
    told.luck = {key: _luck(seat.character(key).name, its) for key, its in rolls.items()}
    return told


def _latest_first(seat: Seat, before: int) -> Iterator[tuple[int, datetime, str]]:
    """A few at a time, since most evenings are short; as text, which pydantic parses faster."""
    standing = seat.campaign.events.filter(audience=TABLE, undone=False).exclude(action="undo")
    events = standing.filter(number__lt=before).order_by("-number")
    columns = events.values_list("number", "created", Cast("facts", TextField()))
    return columns[: MAX_EVENTS + 1].iterator(chunk_size=50)


def _sort(
    seat: Seat, fact: Json, lines: dict[str, list[str]], rolls: dict[str, list[Json]]
) -> None:
    roll, heading = fact.get("roll"), HEADINGS.get(fact["kind"])
    if not (roll or heading) or fact.get("audience", TABLE) != TABLE:
        return
    if roll and fact.get("subject") in seat.cards:
        heading = "moments" if roll.get("special") else heading
        if roll["faces"] and not roll.get("initiative"):
            rolls[fact["subject"]].append(roll)
    if heading:
        lines.setdefault(heading, []).append(fact["text"])


def _luck(name: str, rolls: list[Json]) -> Luck:
    outcomes = [roll["outcome"] for roll in rolls]
    expected = [sum(odds) for odds in zip(*(roll["odds"] for roll in rolls), strict=True)]
    return Luck(name, [outcomes.count(each) for each in OUTCOMES], expected)
