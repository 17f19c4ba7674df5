"""Lays out areas on a grid: short passages, few crossings, and no wider than a page."""

import textwrap
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
Cell = tuple[int, int]

BOX_WIDTH, BOX_HEIGHT = 140, 64
_STEP_X, _STEP_Y, _MARGIN = 172, 104, 14
_COLUMNS, _ROWS = 4, 5
"""A map grows beyond these rows only when it has to."""
_PASSES, _TANGLED = 3, 80
"""With more passages than this, further passes take long and untangle little."""
_NEARBY = sorted(product(range(-2, 3), repeat=2), key=lambda step: (-step[0], -step[1]))


@dataclass(frozen=True)
class Layout(Generic[K]):
    width: int
    height: int
    centres: dict[K, tuple[int, int]]
    """Of each area's box, which is BOX_WIDTH by BOX_HEIGHT."""


def lay_out(areas: Sequence[K], passages: Iterable[tuple[K, K]]) -> Layout[K]:
    """The same areas and passages always give the same map, starting at the top left."""
    index = {area: place for place, area in enumerate(areas)}
    pairs = {(min(index[a], index[b]), max(index[a], index[b])) for a, b in passages}
    cells = _cells(len(areas), tuple(sorted(pairs)))
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    across, down = _MARGIN + BOX_WIDTH // 2, _MARGIN + BOX_HEIGHT // 2
    centres = [(across + (x - left) * _STEP_X, down + (y - top) * _STEP_Y) for x, y in cells]
    right, bottom = (max((centre[axis] for centre in centres), default=0) for axis in (0, 1))
    return Layout(right + across, bottom + down, dict(zip(areas, centres, strict=True)))


def label_lines(name: str) -> list[str]:
    """A name, wrapped to fit its box."""
    return textwrap.wrap(name, 16, max_lines=2, placeholder="…")


@lru_cache(maxsize=256)
def _cells(count: int, pairs: tuple[tuple[int, int], ...]) -> tuple[Cell, ...]:
    neighbours = [
        [a + b - area for a, b in pairs if area in (a, b) and a != b] for area in range(count)
    ]
    order: list[int] = []
    while len(order) < count:
        waiting = [area for area in range(count) if area not in order]
        order.append(max(waiting, key=lambda area: sum(n in order for n in neighbours[area])))
    placed: dict[int, Cell] = {}
    for area in order * (_PASSES if len(pairs) <= _TANGLED else 1):
        was = placed.pop(area, None)
        placed[area] = _best_cell(was, [placed[n] for n in neighbours[area] if n in placed],
                                  placed, pairs)  # fmt: skip
    return tuple(placed[area] for area in range(count))


def _best_cell(
    was: Cell | None, ends: list[Cell], placed: dict[int, Cell], pairs: Iterable[tuple[int, int]]
) -> Cell:
    taken = set(placed.values())
    below = (0, max((y for _, y in taken), default=-1) + 1)
    if not ends:
        return was or below
    lines = [(placed[a], placed[b]) for a, b in pairs if a in placed and b in placed]
    nearby = ((x + dx, y + dy) for x, y in ends for dx, dy in _NEARBY)
    free = [
        cell
        for cell in dict.fromkeys([was or below, *nearby])
        if cell not in taken and 0 <= cell[0] < _COLUMNS
    ]

    def length(cell: Cell) -> float:
        outside = not 0 <= cell[1] < _ROWS
        return sum((cell[0] - x) ** 2 + (cell[1] - y) ** 2 for x, y in ends) + outside / 2

    def tangles(cell: Cell) -> int:
        hidden = sum(_runs_under(other, cell, end) for end in ends for other in taken)
        hidden += sum(_runs_under(cell, *line) for line in lines)
        return 30 * hidden + 6 * sum(_cross(cell, end, *line) for end in ends for line in lines)

    best, least = free[0], float("inf")
    for cell in sorted(free, key=length):
        if length(cell) >= least:
            break
        if (cost := length(cell) + tangles(cell)) < least:
            best, least = cell, cost
    return best


def _side(a: Cell, b: Cell, point: Cell) -> int:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _cross(a: Cell, b: Cell, c: Cell, d: Cell) -> bool:
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def _runs_under(box: Cell, a: Cell, b: Cell) -> bool:
    """Whether the line from `a` to `b` would touch a third box, and so seem to end there."""
    if box in (a, b) or not all(min(a[n], b[n]) <= box[n] <= max(a[n], b[n]) for n in (0, 1)):
        return False
    across, down = abs(b[0] - a[0]), abs(b[1] - a[1])
    reach = across * BOX_HEIGHT / _STEP_Y / 2 + down * BOX_WIDTH / _STEP_X / 2
    return abs(_side(a, b, box)) <= reach
