"""From paper back to the screen: the totals in pencil, turned into changes."""

import re
import time
from dataclasses import astuple, dataclass
from typing import Any, Self

from django import forms
from pydantic import ValidationError

from rules.engine import limits
from rules.engine.actions import parse_action
from rules.engine.actions.base import Action
from rules.engine.actions.trade import Goods
from rules.engine.content import Catalog
from rules.engine.schema import explain, slug_of
from rules.engine.state import Character
from rules.engine.terms import STATUSES, Status

COUNTERS = {"hp": "HP", "sp": "SP", "xp": "XP", "bux": "Bux"}
_TOO_MANY = {"max_value": "at most %(limit_value)s."}
_CODE = re.compile(r"[0-9]{1,10}(\.[0-9]{1,10}){5}")
_COUNTED = re.compile(r"(?:([0-9]{1,4})\s*[x×]?\s+)?(.+)")


@dataclass(frozen=True)
class Printed:
    """The figures on a printed sheet. As text, it is short enough for a small QR code."""

    hp: int
    sp: int
    xp: int
    bux: int
    status_bits: int
    when: int

    @classmethod
    def of(cls, character: Character) -> Self:
        bits = sum(1 << STATUSES.index(status) for status in character.statuses)
        return cls(character.hp, character.sp, character.xp, character.bux, bits, int(time.time()))

    @classmethod
    def read(cls, code: str) -> Self | None:
        return cls(*map(int, code.split("."))) if _CODE.fullmatch(code) else None

    def __str__(self) -> str:
        return ".".join(map(str, astuple(self)))

    @property
    def statuses(self) -> list[Status]:
        return [status for n, status in enumerate(STATUSES) if self.status_bits >> n & 1]

    def agrees_with(self, other: Self) -> bool:
        return astuple(self)[:-1] == astuple(other)[:-1]


class CatchUpForm(forms.Form):
    """A total left empty has not changed."""

    xp = forms.IntegerField(label="XP", required=False, min_value=0, max_value=limits.MAX_XP)
    bux = forms.IntegerField(label="Bux", required=False, min_value=0, max_value=limits.MAX_BUX)
    levels = forms.IntegerField(label="Levels", required=False, min_value=0, max_value=20)
    statuses = forms.MultipleChoiceField(required=False, choices=[(s, s) for s in STATUSES])
    found = forms.CharField(label="Items gained", required=False, max_length=2000)

    def __init__(self, data: Any, character: Character, catalog: Catalog) -> None:
        super().__init__(data)
        self._items = {slug_of(item.name): slug for slug, item in catalog.items.items()}
        self._stacks = {key: each for key, each in character.gear.items() if each.type == "stack"}
        most = {"hp": ("HP", character.max_hp), "sp": ("SP", character.max_sp)}
        most |= {f"used.{key}": (each.name, each.quantity) for key, each in self._stacks.items()}
        for name, (label, limit) in most.items():
            self.fields[name] = forms.IntegerField(
                label=label, required=False, min_value=0, max_value=limit, error_messages=_TOO_MANY
            )

    def action(self, basis: Printed) -> Action:
        """The difference between the pencil and `basis`. Levels hand back the XP that they took."""
        typed = self.cleaned_data
        changes = {
            name: 0 if typed[name] is None else typed[name] - getattr(basis, name)
            for name in COUNTERS
        }
        changes["xp"] += (typed["levels"] or 0) * limits.XP_PER_LEVEL
        return parse_action(
            {
                "action": "catch_up",
                **changes,
                "gained": [each for each in typed["statuses"] if each not in basis.statuses],
                "cured": [each for each in basis.statuses if each not in typed["statuses"]],
                "used": {key: n for key in self._stacks if (n := typed[f"used.{key}"])},
                "found": typed["found"],
            }
        )

    def clean_found(self) -> list[Goods]:
        lines = self.cleaned_data["found"].splitlines()
        return [self._goods(line.strip()) for line in lines if line.strip()]

    def _goods(self, line: str) -> Goods:
        """Such as “2 Potions”. A name that the catalog lacks is kept as it is."""
        count, name = _COUNTED.findall(line)[0]
        item = self._items.get(slug_of(name)) or self._items.get(slug_of(name).removesuffix("s"))
        try:
            return Goods(item=item, name=name, quantity=int(count or 1))
        except ValidationError as error:
            raise forms.ValidationError(f"“{line[:30]}”, {explain(error)}") from error
