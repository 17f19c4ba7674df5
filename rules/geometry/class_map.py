"""The map of classes: basic ones in a column on the left, advanced ones on the right."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from rules.engine.content import CharacterClass

WIDTH, ROW = 340, 58
_LEFT, _RIGHT = 116, 224


@dataclass(frozen=True)
class ClassMap:
    height: float
    places: dict[str, tuple[float, float]]
    """By slug, in reading order."""
    roads: list[tuple[str, str]]
    """A prerequisite, and the class that needs it."""
    width: float = WIDTH


def lay_out_map(classes: Mapping[str, CharacterClass]) -> ClassMap:
    """Classes that lead to the same place are neighbours, so that few roads cross."""
    roads = [
        (needed, slug)
        for slug, each in classes.items()
        for needed in each.prerequisites
        if needed in classes
    ]
    basic = [slug for slug, each in classes.items() if not each.prerequisites]
    advanced = [slug for slug in classes if slug not in basic]
    for _ in range(2):
        advanced = _beside(advanced, basic, [(slug, needed) for needed, slug in roads])
        basic = _beside(basic, advanced, roads)
    places = {
        slug: (float(x), (row + 0.5) * ROW)
        for x, column in ((_LEFT, basic), (_RIGHT, advanced))
        for row, slug in enumerate(column)
    }
    return ClassMap(ROW * max(len(basic), len(advanced)), places, roads)


def _beside(column: list[str], other: list[str], links: list[tuple[str, str]]) -> list[str]:
    """Sort a column by where its links end in the other; those without any come last."""
    rows = {slug: row for row, slug in enumerate(other)}
    ends: dict[str, list[int]] = {}
    for start, end in links:
        if end in rows:
            ends.setdefault(start, []).append(rows[end])
    return sorted(column, key=lambda slug: fmean(ends.get(slug, [len(other)])))
