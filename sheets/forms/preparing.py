"""Form fields as a change to the GM's preparations, or as a forecast's settings."""

from typing import TypeVar

from django.http import QueryDict

from rules.engine.refusals import Invalid
from rules.engine.schema import Schema, validated
from sheets.forms.actions import nested
from sheets.play.preparing import EDITS
from sheets.play.preparing.base import Edit

S = TypeVar("S", bound=Schema)


def parsed(kind: type[S], fields: QueryDict) -> S:
    try:
        return validated(kind, nested(kind, fields))
    except Invalid as fault:
        why = str(fault)
        raise Invalid(why[0].upper() + why[1:], fault.field) from fault


def edit_from(fields: QueryDict) -> Edit:
    if (name := fields.get("action", "")) not in EDITS:
        raise Invalid(f"There is no action called {name[:40]!a}.", "action")
    return parsed(EDITS[name], fields)
