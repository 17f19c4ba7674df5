"""Any class's skill tree, laid out inside a cut gem. Pure geometry; y grows downwards.

The starting skill is at the top of a stem and the mastery at its foot. Every other skill has a
row to itself on one side of the stem, with its label further out, so nothing can overlap.
"""

import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Literal
from unicodedata import east_asian_width

from rules.engine.content import CharacterClass, Skill

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]
Link = tuple[str, str, str | None, bool]
"""A skill's slug, its name, the slug that it requires, and whether it is the mastery."""

FONT_SIZE, LINE_HEIGHT = 14, 15
_HALF_WIDTH, _RIM, _CAP = 180, 17, 136
_ROW, _FIRST_LANE, _LANE, _RADIUS = 56, 36, 22, 15


@dataclass(frozen=True)
class Node:
    slug: str
    kind: Literal["start", "skill", "mastery"]
    x: float
    y: float
    radius: float
    lines: tuple[str, ...]
    """The name, wrapped to the room that it has."""
    label: Point
    """The first line's baseline, at its anchor."""
    anchor: Anchor
    box: tuple[float, float, float, float]
    """Left, top, width and height of the node with its label. Boxes never overlap."""


@dataclass(frozen=True)
class Edge:
    parent: str
    child: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Facet:
    points: tuple[Point, ...]
    light: float
    """From -1 in full shade to 1 in full light."""


@dataclass(frozen=True)
class Gem:
    width: float
    height: float
    outline: tuple[Point, ...]
    face: tuple[Point, ...]
    """The flat middle, which holds every node and label."""
    facets: tuple[Facet, ...]
    """The rim between the outline and the face."""
    glints: tuple[Facet, ...]
    """Wedges across the face, to be drawn faintly."""
    nodes: tuple[Node, ...]
    """In reading order: each skill is followed by those that hang on it."""
    edges: tuple[Edge, ...]


def lay_out(crystal: CharacterClass) -> Gem:
    return _lay_out(tuple(map(_link, crystal.skills)))


def _link(skill: Skill) -> Link:
    return skill.slug, skill.name, skill.requires, skill.mastery


@lru_cache(maxsize=256)
def _lay_out(links: tuple[Link, ...]) -> Gem:
    (start, start_name, *_), names = links[0], {slug: name for slug, name, *_ in links}
    sides = _sides(links)
    deepest = max((lane for side in sides for *_, lane in side), default=0)
    middle = _HALF_WIDTH + _LANE * max(0, deepest - 1)
    rows = max(1, *map(len, sides))
    height = 2 * _CAP + rows * _ROW

    nodes = {start: _on_stem(start, start_name, "start", middle, _CAP - 24)}
    edges = []
    for sign, side in zip((-1, 1), sides, strict=True):
        spacing = rows * _ROW / max(1, len(side))
        for row, (slug, parent, lane) in enumerate(side):
            y = round(_CAP + (row + 0.5) * spacing, 1)
            nodes[slug] = _beside_stem(slug, names[slug], middle, sign, lane, y)
            edges.append(_edge(nodes[parent], nodes[slug]))
    for slug, name, _, is_mastery in links:
        if is_mastery:
            nodes[slug] = _on_stem(slug, name, "mastery", middle, height - _CAP + 24)
            edges.insert(0, _edge(nodes[start], nodes[slug]))

    outline, face = _shape(middle, height, 2, 2), _shape(middle, height, _RIM, 26)
    centre = (middle, height / 2)
    glints = [Facet((centre, a, b), _light(centre, a, b)) for a, b in _around(face)]
    rim = _rim(outline, face, centre)
    return Gem(
        2 * middle, height, outline, face, (*rim,), (*glints,), (*nodes.values(),), (*edges,)
    )


def _sides(links: tuple[Link, ...]) -> list[list[tuple[str, str, int]]]:
    """Each side's rows, as a slug, its parent and its lane. Whole branches are shared out."""

    def branches(parent: str, lane: int) -> list[list[tuple[str, str, int]]]:
        children = [slug for slug, _, needs, last in links if needs == parent and not last]
        if lane < 2:
            return [branch(slug, parent, lane) for slug in children]
        # Further out, the largest branch comes last and keeps its parent's lane: gems stay narrow.
        children.sort(key=size)
        return [branch(slug, parent, lane - (slug == children[-1])) for slug in children]

    def branch(slug: str, parent: str, lane: int) -> list[tuple[str, str, int]]:
        return [(slug, parent, lane), *(row for each in branches(slug, lane + 1) for row in each)]

    def size(slug: str) -> int:
        return 1 + sum(size(child) for child, _, needs, _ in links if needs == slug)

    shares: list[list[list[tuple[str, str, int]]]] = [[], []]
    every = branches(links[0][0], 0)
    for each in sorted(every, key=len, reverse=True):
        min(shares, key=lambda share: sum(map(len, share))).append(each)
    return [[row for each in every if each in share for row in each] for share in shares]


def _wrap(name: str, room: float, lines: int = 3) -> tuple[str, ...]:
    letters = int(room / fmean(map(_width_of, name)))
    return tuple(textwrap.wrap(name, letters, max_lines=lines, placeholder="…"))


def _width_of(letter: str) -> float:
    """Roughly, at FONT_SIZE."""
    if letter in "MW" or east_asian_width(letter) in "WF":
        return FONT_SIZE
    return 9.5 if letter.isupper() else 6.8


def _on_stem(slug: str, name: str, kind: Literal["start", "mastery"], x: float, y: float) -> Node:
    lines = _wrap(name, 125, lines=2)
    if kind == "start":
        first, top = y - 28 - LINE_HEIGHT * (len(lines) - 1), y - 66
    else:
        first, top = y + 40, y - 24
    radius = 19 if kind == "start" else 22
    return Node(slug, kind, x, y, radius, lines, (x, first), "middle", (x - 70, top, 140, 90))


def _beside_stem(slug: str, name: str, middle: float, sign: int, lane: int, y: float) -> Node:
    offset = _FIRST_LANE + lane * _LANE
    reach, text_from = middle - _RIM - 7, offset + _RADIUS + 5
    lines = _wrap(name, reach - text_from)
    label = (middle + sign * text_from, y + 5 - LINE_HEIGHT * (len(lines) - 1) / 2)
    box = (middle + 8 if sign > 0 else middle - reach, y - _ROW / 2 + 1, reach - 8, _ROW - 2)
    anchor: Anchor = "start" if sign > 0 else "end"
    return Node(slug, "skill", middle + sign * offset, y, _RADIUS, lines, label, anchor, box)


def _edge(parent: Node, child: Node) -> Edge:
    bend = (parent.x, child.y - abs(child.x - parent.x))
    return Edge(parent.slug, child.slug, ((parent.x, parent.y), bend, (child.x, child.y)))


def _shape(middle: float, height: float, side: float, tip: float) -> tuple[Point, ...]:
    """Twelve corners, clockwise from the top, set in from the sides and from the tips."""
    half = middle - side
    quarter = [(half * 0.5, tip + 44 - side / 3), (half - 7, _CAP - 38 + side * 0.8)]
    right = [(0, tip), *quarter, (half, height / 2), *((x, height - y) for x, y in quarter[::-1])]
    corners = [*right, *((-x, height - y) for x, y in right)]
    return tuple((round(middle + x, 1), round(y, 1)) for x, y in corners)


def _around(corners: tuple[Point, ...]) -> Iterator[tuple[Point, Point]]:
    return zip(corners, (*corners[1:], corners[0]), strict=True)


def _rim(outline: tuple[Point, ...], face: tuple[Point, ...], centre: Point) -> Iterator[Facet]:
    for (a, b), (c, d) in zip(_around(outline), _around(face), strict=True):
        peak = (round((a[0] + b[0]) / 2, 1), round((a[1] + b[1]) / 2, 1))
        light = 0.7 * _light(centre, a, b)
        for points, shift in (((a, peak, c), 0.3), ((c, peak, d), -0.05), ((peak, b, d), -0.3)):
            yield Facet(points, round(light + shift, 2))


def _light(centre: Point, a: Point, b: Point) -> float:
    """The light falls from the upper left."""
    facing = math.atan2(a[1] + b[1] - 2 * centre[1], a[0] + b[0] - 2 * centre[0])
    return round(math.cos(facing + 0.7 * math.pi), 2)
