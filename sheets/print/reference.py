"""What the one-page rules reference says."""

from rules.engine.terms import ELEMENTS, OPPOSITE
from rules.reference import RULES
from sheets.print.characters import AIDS, row
from sheets.print.typeset import Part

_COLUMNS = (
    {"rolls": "dice", "fights": "fight", "damage": "weapon", "rest": "rest", "allies": "ally"},
    {"statuses": "poison", "knock-out": "skull", "growth": "level-up", "gm": "crown"},
)
"""The topics down each side of the page, with their icons."""


def reference() -> Part:
    symbols = _COLUMNS[0] | _COLUMNS[1]
    return AIDS | {
        "kind": "reference",
        "name": "Rules reference",
        "columns": [list(column) for column in _COLUMNS],
        "opposites": [(element, OPPOSITE[element]) for element in ELEMENTS[::2]],
        "topics": {
            topic.slug: {
                "title": topic.title,
                "symbol": symbols[topic.slug],
                "rows": [row(name, text) for name, text in topic.points.items()],
            }
            for topic in RULES
        },
    }
