"""The filters of the bestiary."""

from collections.abc import Iterable
from typing import Any

from django import forms

from rules.compendium import folded
from rules.engine.content import Monster
from rules.engine.terms import ELEMENTS, ENEMY_TYPES


def _any_of(terms: Iterable[str]) -> list[tuple[str, str]]:
    return [("", "Any"), *((term, term.title()) for term in terms)]


class MonsterFilter(forms.Form):
    q = forms.CharField(required=False, max_length=100)
    habitat = forms.CharField(required=False)
    type = forms.ChoiceField(required=False, choices=_any_of(ENEMY_TYPES))
    element = forms.ChoiceField(required=False, choices=_any_of(ELEMENTS))
    least = forms.IntegerField(required=False)
    most = forms.IntegerField(required=False)
    order = forms.ChoiceField(
        required=False,
        choices=[("", "Name"), ("weakest", "Weakest first"), ("strongest", "Strongest first")],
    )

    def pick(self, bestiary: Iterable[tuple[str, Monster]]) -> list[Monster]:
        """A filter that makes no sense is left out."""
        self.is_valid()
        asked: dict[str, Any] = {name: self.cleaned_data.get(name) for name in self.fields}
        wanted = folded(asked["q"] or "")
        found = [each for title, each in bestiary if wanted in title]
        for name, field in (("habitat", "habitats"), ("type", "types"), ("element", "elements")):
            if asked[name]:
                found = [each for each in found if asked[name] in getattr(each, field)]
        if asked["least"] is not None:
            found = [each for each in found if each.power >= asked["least"]]
        if asked["most"] is not None:
            found = [each for each in found if each.power <= asked["most"]]
        if asked["order"]:
            found.sort(key=lambda each: each.power, reverse=asked["order"] == "strongest")
        return found
