"""Dice formulas such as 2d6+1, and the places that faces come from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random, SystemRandom
from typing import TypeVar

from rules.engine.limits import MAX_FIGURE
from rules.engine.refusals import NeedsDie, Refusal

T = TypeVar("T")

MAX_DICE = 50
MAX_SIDES = 100
_TERM = r"(?:[0-9]{0,4}d[0-9]{1,4}|[0-9]{1,6})"
_FORMULA = re.compile(rf"{_TERM}(?:\+{_TERM}|-[0-9]{{1,6}}){{0,9}}")


@dataclass(frozen=True, slots=True)
class Formula:
    dice: tuple[int, ...]
    bonus: int = 0

    def __str__(self) -> str:
        groups = [
            f"{count if (count := self.dice.count(sides)) > 1 else ''}d{sides}"
            for sides in dict.fromkeys(self.dice)
        ]
        if not groups:
            return str(self.bonus)
        return "+".join(groups) + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def average(self) -> float:
        return (sum(self.dice) + len(self.dice)) / 2 + self.bonus


@lru_cache(maxsize=1024)
def formula(text: str) -> Formula:
    tidy = re.sub(r"\s*([+-])\s*", r"\1", re.sub("[−–]", "-", text.strip().lower()))
    if not _FORMULA.fullmatch(tidy):
        raise ValueError(f"“{text[:30]}” is not a dice formula. Write it like 2d6+1.")
    dice: list[int] = []
    bonus = 0
    for term in re.findall(r"[+-]?[^+-]+", tidy):
        count, is_dice, sides = term.lstrip("+").partition("d")
        if not is_dice:
            bonus += int(count)
        elif 2 <= int(sides) <= MAX_SIDES and int(count or 1) > 0:
            dice += [int(sides)] * int(count or 1)
        else:
            raise ValueError(f"Roll at least one die, of 2 to {MAX_SIDES} sides.")
    if len(dice) > MAX_DICE:
        raise ValueError(f"A formula rolls at most {MAX_DICE} dice.")
    if abs(bonus) > MAX_FIGURE or (bonus < 0 and not dice):
        raise ValueError(f"A formula’s number is between 0 and {MAX_FIGURE}.")
    return Formula(tuple(dice), bonus)


class Dice:
    """Faces from the system's random source, or from a seeded one."""

    thrown = False
    typed = False
    """Whether a real die's face has been used."""

    def __init__(self, source: Random | None = None) -> None:
        self.source = source or SystemRandom()

    def roll(self, sides: int, why: str) -> int:
        self.thrown = True
        return int(self.source.random() * sides) + 1

    def pick(self, choices: Sequence[T]) -> T:
        return self.source.choice(choices)

    @property
    def unattended(self) -> "Dice":
        """Dice for a roll that happens by itself, with nobody there to type a face."""
        return self

    def total(self, text: str, why: str) -> tuple[int, str]:
        """Roll a formula; give the total and its arithmetic."""
        rolled = formula(text)
        total, parts = rolled.bonus, []
        for sides in rolled.dice:
            face = self.roll(sides, why)
            total += face
            parts.append(f"d{sides} {face}")
        if not parts:
            return total, str(total)
        return total, " + ".join(parts) + term(rolled.bonus)


class TypedDice(Dice):
    """Dice thrown at the table: each roll takes the next number that was typed."""

    def __init__(self, faces: Iterable[int], *, roll_rest: bool = False) -> None:
        super().__init__()
        self._faces = iter(faces)
        self._roll_rest = roll_rest

    def roll(self, sides: int, why: str) -> int:
        face = next(self._faces, None)
        if face is None and self._roll_rest:
            return super().roll(sides, why)
        if face is None:
            raise NeedsDie(sides, why)
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} has no face {face}.")
        self.thrown = self.typed = True
        return face

    @property
    def unattended(self) -> Dice:
        return Dice(self.source)


def term(amount: int, label: str = "") -> str:
    """One step of a sum, such as " − 1 armor"; nothing for 0."""
    if not amount:
        return ""
    return f" {'+' if amount > 0 else '−'} {abs(amount)} {label}".rstrip()
