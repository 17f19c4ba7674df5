"""What happened, with its arithmetic. The log stores facts, and pages show them as they are."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.engine.terms import BasicSkill, Edge, Outcome

TABLE, GM = "table", "gm"
"""Audiences. The third kind is a character's id: its player and the GM."""

FactKind = Literal[
    "roll", "dice", "damage", "heal", "spend", "status", "cure", "mark", "xp", "level", "mastery",
    "skill", "loot", "gear", "knockout", "revive", "death", "defeat", "rest", "turn", "attack",
    "counterattack", "fight", "ruling", "edit", "undo", "note",
]  # fmt: skip


@dataclass(slots=True)
class D20Roll:
    skill: BasicSkill
    faces: tuple[int, ...]
    kept: int
    total: int
    outcome: Outcome
    odds: tuple[float, float, float]
    """The chances of a Success, a Minor Success and a Fail before the roll."""
    edge: Edge | None = None
    special: Literal["breakthrough", "catastrophe"] | None = None
    initiative: bool = False
    """Only its total counts."""
    sources: tuple[str, ...] = ()
    """What made it Epic or Tragic, such as "Tragic: Numb"."""


@dataclass(slots=True)
class Fact:
    kind: FactKind
    text: str
    subject: str = ""
    """The id of the character or enemy that it is about."""
    working: str = ""
    amount: int = 0
    roll: D20Roll | None = None
    audience: str = TABLE
    gm_working: str = ""
    """Replaces `working` for the GM, where that would give away an enemy's figures."""


def widest_audience(facts: Iterable[Fact]) -> str:
    """Whoever hears at least one of these facts; with no facts, nobody."""
    audiences = {fact.audience for fact in facts}
    return TABLE if TABLE in audiences else min(audiences - {GM} or audiences, default="")
