"""The building blocks of everything that is read from outside: content, files and actions."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from types import ModuleType
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from rules.engine import limits
from rules.engine.dice import formula
from rules.engine.refusals import Invalid
from rules.engine.terms import Die

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, defer_build=True)


S = TypeVar("S", bound=Schema)


def _printable(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("Text cannot hold control characters.")
    return text.replace("\r\n", "\n")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _whole_number(value: Any) -> Any:
    """Forms send "8", which a Literal of numbers would not take."""
    return int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 4 else value


Printable = AfterValidator(_printable)
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MAX_NAME),
    Printable,
    AfterValidator(_one_line),
]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=120), Printable]
Note = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=limits.MAX_NOTE), Printable
]
Description = Annotated[str, Field(max_length=limits.MAX_DESCRIPTION), Printable]
Notes = Annotated[str, Field(max_length=limits.MAX_NOTES), Printable]
Slug = Annotated[str, StringConstraints(pattern=r"^[^\s/]+$", max_length=80), Printable]
Key = Annotated[str, Field(min_length=1, max_length=170), Printable]
DiceText = Annotated[
    str,
    Field(max_length=40, coerce_numbers_to_str=True),
    AfterValidator(lambda text: str(formula(text))),
]
Sides = Annotated[Die, BeforeValidator(_whole_number)]
Figure = Annotated[int, Field(ge=0, le=limits.MAX_FIGURE)]
Bux = Annotated[int, Field(ge=0, le=limits.MAX_BUX)]
Quantity = Annotated[int, Field(ge=1, le=limits.MAX_QUANTITY)]


def slug_of(name: str) -> str:
    """Lower case with hyphens: "Potion+" is potion-plus, "Welder’s Gloves" welders-gloves."""
    text = unicodedata.normalize("NFKC", name).lower().replace("+", "-plus-")
    words = re.split(r"[\s_-]+", re.sub(r"[^\w\s-]", "", text))
    return "-".join(filter(None, words))[:80] or name.encode(errors="replace").hex()[:80]


def explain(error: ValidationError) -> str:
    return explain_faults(error.errors(include_url=False))


def explain_faults(errors: Sequence[Mapping[str, Any]]) -> str:
    """The first few faults in some input, each with its place."""
    faults = []
    for fault in errors[:3]:
        place = " › ".join(
            str(step + 1 if isinstance(step, int) else step) for step in fault["loc"]
        )
        message = fault["msg"].removeprefix("Value error, ").rstrip(".")
        faults.append(f"{place}: {message}." if place else f"{message}.")
    return " ".join(faults).encode(errors="replace").decode()


def by_action(base: type[S], modules: Iterable[ModuleType]) -> dict[str, type[S]]:
    """The kinds of `base` in these modules, each under the name that its `action` gives it."""
    return {
        kind.model_fields["action"].default: kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type)
        and issubclass(kind, base)
        and not kind.model_fields["action"].is_required()
    }


def validated(kind: type[S], data: Mapping[str, Any]) -> S:
    """A fault is refused under the name of its field."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        raise Invalid(explain(error), str(place[0]) if place else "") from error
