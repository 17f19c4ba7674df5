"""Form fields as a change to the GM's preparations, or as a forecast's settings."""

from typing import TypeVar

from django.http import QueryDict
from pydantic import ValidationError

from rules.engine.refusals import Invalid
from rules.engine.schema import Schema, explain
from sheets.forms.actions import nested
from sheets.play.preparing import EDITS
from sheets.play.preparing.base import Edit

S = TypeVar("S", bound=Schema)


def parsed(kind: type[S], fields: QueryDict) -> S:
    try:
        return kind.model_validate(nested(kind, fields))
    except ValidationError as error:
        place, why = error.errors()[0]["loc"], explain(error)
        raise Invalid(why[0].upper() + why[1:], str(place[0]) if place else "") from error


def edit_from(fields: QueryDict) -> Edit:
    if (name := fields.get("action", "")) not in EDITS:
        raise Invalid(f"There is no action called {name[:40]!a}.", "action")
    return parsed(EDITS[name], fields)
