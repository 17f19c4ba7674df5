"""One row of a spreadsheet as a monster or an item, and back."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from rules.describe.phrases import words
from rules.engine.content import Item, Monster
from rules.homebrew import plainly, sold_by
from rules.imports import cells
from rules.imports.attacks import read_attacks, write_attack
from rules.imports.goods import KIND_WORDS, read_goods, write_goods, write_kind
from rules.imports.wording import named

MAX_CELL = 15_000
_COLUMN_OF = {
    "name": "Name", "note": "Description", "hp": "HP", "armor": "Armor", "elements": "Elements",
    "types": "Types", "habitats": "Habitats", "attacks": "Attacks", "immune": "Immunities",
    "weak": "Weaknesses", "price": "Price",
}  # fmt: skip


def cells_of(entry: Monster | Item) -> dict[str, str]:
    """The row that an export writes."""
    if isinstance(entry, Item):
        return {
            "Name": entry.name,
            "Description": (sold_by(entry) or entry).note,
            "Price": str(entry.price),
            "Type": write_kind(entry),
            "Effect": write_goods(entry),
        }
    return {
        "Name": entry.name,
        "Description": entry.note,
        "HP": str(entry.hp),
        "Armor": str(entry.armor),
        "Elements": ", ".join(entry.elements).title(),
        "Types": ", ".join(entry.types).title(),
        "Habitats": ", ".join(entry.habitats),
        "Attacks": "\n".join(map(write_attack, entry.attacks)),
        "Immunities": ", ".join(entry.immune).title(),
        "Weaknesses": ", ".join(entry.weak).title(),
    }


def _elements(text: str) -> object:
    return cells.terms(text, cells.ELEMENT_WORDS, "an element")


def _habitats(text: str) -> object:
    found = cells.parts(text, re.compile(r"[,;|/\n]"))
    return [each.title() if each.islower() or each.isupper() else each for each in found]


_FIGURES: dict[str, Callable[[str], object]] = {
    "note": str,
    "hp": lambda text: cells.number(text, "hp"),
    "armor": cells.number,
    "elements": _elements,
    "immune": _elements,
    "weak": _elements,
    "types": lambda text: cells.terms(text, cells.TYPE_WORDS, "an enemy type"),
    "habitats": _habitats,
}


@dataclass
class RowReader:
    """A column that is absent, or just as it was exported, leaves a known entry's field alone.

    So an import keeps what a spreadsheet cannot say, such as a boss's forms.
    """

    given: Mapping[str, str]
    slug: str
    sheet: str
    problems: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[tuple[str, str]] = field(default_factory=list)
    """Both hold a column and a remark."""

    def monster(self, known: Monster | None) -> Monster | None:
        changed = self._changed(known)
        fields = (known.model_dump() if known else {}) | {
            "slug": self.slug,
            "name": self.given["Name"],
        }
        if not self.given.get("HP", known):
            self.problems.append(("HP", "A monster needs its HP."))
        for name, read in _FIGURES.items():
            if (column := _COLUMN_OF[name]) in changed:
                with self._reading(column):
                    fields[name] = read(changed[column])
        if "Attacks" in self.given:
            with self._reading("Attacks"):
                attacks = self._attacks()
                fields |= {"attacks": attacks} if "Attacks" in changed else {}
        with self._reading(""):
            return None if self.problems else Monster.model_validate(fields)
        return None

    def _attacks(self) -> list[object]:
        attacks = read_attacks(self._bounded("Attacks"))
        for attack, unread in attacks:
            if unread:
                self.warnings.append(("Attacks", _kept(attack.name, unread)))
            elif not (
                attack.dice or attack.statuses or attack.hold or attack.reflect or attack.note
            ):
                self.warnings.append(("Attacks", f"{attack.name} has no damage or effect."))
        return [attack for attack, _ in attacks]

    def item(self, known: Item | None) -> Item | None:
        changed = self._changed(known)
        if known and not changed:
            return known
        self.given = row = {**(cells_of(known) if known else {}), **self.given}
        fields = known.model_dump() if known else {}
        note = row.get("Description", "")
        if not known or changed.keys() & {"Effect", "Type"}:
            with self._reading("Effect"):
                fields, unread = self._goods()
                note = words(note, unread not in note and unread)
        fields |= {"slug": self.slug, "name": row["Name"], "note": note}
        with self._reading("Price"):
            fields["price"] = cells.number(row.get("Price", ""), "bux")
        with self._reading(""):
            return None if self.problems else _noted(Item.model_validate(fields))
        return None

    def _goods(self) -> tuple[dict[str, Any], str]:
        name, kind = self.given["Name"], self.given.get("Type", "").lower()
        text, _, aside = self._bounded("Effect").partition("Note: ")
        said = kind or self.sheet.lower()
        kinds = named(f"{said} {said.removesuffix('s')}", KIND_WORDS)
        if kind and not kinds:
            self.warnings.append(("Type", f"“{kind[:40]}” is not a type, so the effect decides."))
        fields, unread = read_goods(name, text.replace("\n", ". "), next(iter(kinds), ""))
        if fields.get("category") == "grenade" and "grenade" not in kinds + named(name, KIND_WORDS):
            self.warnings.append(
                ("Effect", f"{name} is read as a grenade, as no Type says Weapon.")
            )
        if unread := words(unread, aside):
            self.warnings.append(("Effect", _kept(name, unread)))
        return fields, unread

    def _bounded(self, column: str) -> str:
        if len(text := self.given.get(column, "")) > MAX_CELL:
            raise ValueError(f"There is room for {MAX_CELL:,} characters.")
        return text

    def _changed(self, known: Monster | Item | None) -> dict[str, str]:
        before = cells_of(known) if known else {}
        return {column: text for column, text in self.given.items() if before.get(column) != text}

    @contextmanager
    def _reading(self, column: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            for fault in error.errors():
                name = str(next(iter(fault["loc"]), ""))
                about = f"{name.capitalize()}: " if column and name else ""
                where = "Name" if name == "name" and column == "Effect" else column
                self.problems.append(
                    (where or _COLUMN_OF.get(name, "Effect"), about + plainly(fault))
                )
        except ValueError as error:
            self.problems.append((column, str(error)))


def _kept(name: str, unread: str) -> str:
    return f"In {name}, “{unread}” is not automated. It is kept as a note."


def _noted(item: Item) -> Item:
    """The note on a lone weapon or armor belongs to that piece, and follows it onto a sheet."""
    about = {"name": item.name, "note": item.note}
    if len(item.weapons) == 1 and not item.armor and not item.effects:
        weapon = item.weapons[0].model_copy(update=about)
        return item.model_copy(update={"note": "", "weapons": (weapon,)})
    if item.armor and not item.weapons and not item.effects:
        return item.model_copy(update={"note": "", "armor": item.armor.model_copy(update=about)})
    return item
