"""Editing a text that someone else may be editing too."""

from pydantic import TypeAdapter, ValidationError

from rules.engine.refusals import Conflict, Invalid
from rules.engine.schema import Description, Name, Notes, explain

_TEXTS: dict[str, TypeAdapter[str]] = {
    "name": TypeAdapter(Name),
    "goal": TypeAdapter(Description),
    "description": TypeAdapter(Description),
    "notes": TypeAdapter(Notes),
}


def rewrite(holder: object, field: str, typed: str, was: str | None) -> None:
    """`was` is the text that the edit started from."""
    try:
        text = _TEXTS[field].validate_python(typed)
    except ValidationError as error:
        raise Invalid(f"{field.title()}: {explain(error)}", "text") from error
    current = getattr(holder, field)
    if was is not None and current.strip() not in (was.strip(), text.strip()):
        raise Conflict(current, typed)
    setattr(holder, field, text)
