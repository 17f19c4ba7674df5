"""How a schema's fields become the controls of a form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules.engine.schema import Schema

_LONG_TEXT = 200


class Ask(NamedTuple):
    """The words for one field."""

    label: str
    hint: str = ""
    names: Mapping[Any, str] = {}
    """Options that need better names than their values; None is the blank one, and "" hides one."""
    rows: tuple["Layout", ...] = ()
    widget: str = ""


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    hint: str
    widget: str
    options: list[tuple[object, str]]
    rows: Mapping[str, "Layout"]
    most: int
    """How many rows it holds."""
    single: bool
    bounds: Mapping[str, object]


@dataclass(frozen=True)
class Layout:
    key: str
    title: str
    schema: type[Schema]
    asks: Mapping[str, Ask | str]
    rarely: Mapping[str, Ask | str] = field(default_factory=dict)
    """Fields that wait under "More"."""
    start: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def _properties(self) -> dict[str, dict[str, Any]]:
        properties: dict[str, dict[str, Any]] = self.schema.model_json_schema()["properties"]
        return properties

    @cached_property
    def controls(self) -> dict[str, Control]:
        asks = {**self.asks, **self.rarely}
        return {name: _control(name, ask, self._properties[name]) for name, ask in asks.items()}

    @cached_property
    def blank(self) -> dict[str, object]:
        return {name: shape.get("default") for name, shape in self._properties.items()} | {
            **self.start
        }

    def has_more(self, values: Mapping[str, object]) -> bool:
        return any(values[name] != self.blank[name] for name in self.rarely)

    def within(self) -> dict[str, "Layout"]:
        """This layout and all that its rows can have, by key."""
        rows = (row for control in self.controls.values() for row in control.rows.values())
        return {self.key: self} | {key: each for row in rows for key, each in row.within().items()}


def _control(name: str, ask: Ask | str, declared: Mapping[str, Any]) -> Control:
    ask = Ask(ask) if isinstance(ask, str) else ask
    shape, *optional = declared.get("anyOf", [declared])
    values = shape.get("enum") or shape.get("items", {}).get("enum") or []
    options = [(value, text) for value in values if (text := ask.names.get(value, _option(value)))]
    bounds = {"min": "minimum", "max": "maximum", "maxlength": "maxLength"}
    return Control(
        name,
        ask.label,
        ask.hint,
        "rows" if ask.rows else ask.widget or _widget(shape, bool(values)),
        [("", ask.names.get(None, "None")), *options] if optional else options,
        {row.key: row for row in ask.rows},
        shape.get("maxItems", 1),
        shape.get("type") != "array",
        {attribute: shape[key] for attribute, key in bounds.items() if key in shape},
    )


def _option(value: object) -> str:
    return f"d{value}" if isinstance(value, int) else str(value).replace("_", " ").capitalize()


def _widget(shape: Mapping[str, Any], has_options: bool) -> str:
    if shape["type"] == "array":
        return "ticks" if has_options else "names"
    if has_options:
        return "select"
    text = "note" if shape.get("maxLength", 0) > _LONG_TEXT else "text"
    return {"boolean": "tick", "integer": "number"}.get(shape["type"], text)
