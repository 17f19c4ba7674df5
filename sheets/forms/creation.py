"""The stats and skill points of a character in the making."""

from collections.abc import Callable
from dataclasses import dataclass

from django import forms
from django.http import QueryDict

from rules.engine import creation, limits
from rules.engine.table import HouseRules
from rules.engine.terms import BASIC_SKILLS, STATS, BasicSkill, Stat


@dataclass
class Draft:
    """Always legal, though it may have points left to spend."""

    rules: HouseRules
    stats: dict[Stat, int]
    skills: dict[BasicSkill, int]

    @property
    def pools(self) -> tuple[int, int]:
        return creation.starting_pools(self.stats, self.rules)

    @property
    def points_left(self) -> int:
        return limits.STARTING_SKILL_POINTS - sum(self.skills.values())

    def why_not_raise(self, skill: BasicSkill) -> str | None:
        if not self.points_left:
            return f"All {limits.STARTING_SKILL_POINTS} points are spent. Lower another skill."
        return creation.why_not_raise(self.stats, self.skills, skill)

    def spend(self, skill: BasicSkill, points: int) -> None:
        """Points that do not fit stay unspent."""
        for _ in range(points):
            if not self.why_not_raise(skill):
                self.skills[skill] += 1

    def place(self, stat: Stat, value: int) -> None:
        """The stat that had this value takes the other's."""
        holder = next(each for each in STATS if self.stats[each] == value)
        self.stats[holder], self.stats[stat] = self.stats[stat], value


def _one_of(values: tuple[object, ...], coerce: Callable[[str], object] = str) -> forms.Field:
    return forms.TypedChoiceField(choices=[(v, v) for v in values], coerce=coerce, required=False)


class DraftForm(forms.Form):
    """A draft so far, and one step: `place` a `value` on a stat, or `raise` or `lower` a skill."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields = {
            **{name: _one_of(limits.STARTING_STATS, int) for name in (*STATS, "value")},
            **{
                skill: forms.IntegerField(max_value=limits.STARTING_SKILL_POINTS, required=False)
                for skill in BASIC_SKILLS
            },
            "place": _one_of(STATS),
            "raise": _one_of(BASIC_SKILLS),
            "lower": _one_of(BASIC_SKILLS),
        }

    def draft(self, rules: HouseRules) -> Draft:
        """Whatever cannot be read keeps its starting value."""
        self.full_clean()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        stats = dict(zip(STATS, limits.STARTING_STATS, strict=True))
        draft = Draft(rules, stats, dict.fromkeys(BASIC_SKILLS, 0))
        for stat in STATS:
            draft.place(stat, given.get(stat, stats[stat]))
        if "place" in given and "value" in given:
            draft.place(given["place"], given["value"])
        for skill in BASIC_SKILLS:
            draft.spend(skill, given.get(skill, 0) - (skill == given.get("lower")))
        if "raise" in given:
            draft.spend(given["raise"], 1)
        return draft
