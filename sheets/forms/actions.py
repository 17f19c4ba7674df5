"""Flat form fields as a typed action: lists by repetition, nested values by dotted names."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from django.http import QueryDict
from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.engine.actions import action_type, parse_action
from rules.engine.actions.base import Action
from rules.engine.refusals import Invalid

MAX_DEPTH = 6
_FOR_THE_VIEW = ("csrfmiddlewaretoken", "real_dice", "characters")
_LEFT_BLANK = object()

Branch = dict[str, "Branch | list[str]"]


def action_from(fields: QueryDict, *, real_dice: bool = False) -> Action:
    """With `real_dice`, which a field of that name overrides, the engine asks for every face."""
    kind = action_type(fields.get("action"))
    tree: Branch = {}
    for name, values in fields.lists():
        if name in kind.model_fields or name not in _FOR_THE_VIEW:
            _graft(tree, name, values)
    if fields.get("real_dice", str(real_dice).lower()) == "true":
        tree.setdefault("dice", [])
    return parse_action(_shaped(kind, tree))


def nested(kind: type[BaseModel], fields: QueryDict) -> Any:
    """The same arrangement for a schema that is no action."""
    tree: Branch = {}
    for name, values in fields.lists():
        if name not in _FOR_THE_VIEW:
            _graft(tree, name, values)
    return _shaped(kind, tree)


def _graft(tree: Branch, name: str, values: list[str]) -> None:
    *steps, leaf = name.split(".", MAX_DEPTH)
    for step in steps:
        branch = tree.setdefault(step, {})
        if isinstance(branch, list):
            raise Invalid(f"“{step[:40]}” is given both whole and in parts.", name)
        tree = branch
    tree[leaf] = values


def _shaped(annotation: Any, given: Branch | list[str]) -> Any:
    """The strings of a form, arranged as this type expects them."""
    kind = _bare(annotation)
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(given, list):
        if origin in (tuple, list):
            return [value for value in given if value]
        return given[-1] if given[-1] or _takes_blank(annotation) else _LEFT_BLANK
    if origin in (tuple, list):
        rows = (_shaped(parts[0], row) for row in given.values())
        return [row for row in rows if row is not _LEFT_BLANK]
    types = _field_types(kind) if isinstance(kind, type) and issubclass(kind, BaseModel) else {}
    other = parts[1] if origin is dict else None
    shaped = {name: _shaped(types.get(name, other), part) for name, part in given.items()}
    return {name: value for name, value in shaped.items() if value is not _LEFT_BLANK}


def _bare(annotation: Any) -> Any:
    """A type without its constraints or its `| None`."""
    while get_origin(annotation) in (Annotated, Union, UnionType):
        annotation = next(part for part in get_args(annotation) if part is not NoneType)
    return annotation


@cache
def _field_types(model: type[BaseModel]) -> dict[str, Any]:
    fields = model.model_fields.items()
    return {field.alias or name: field.rebuild_annotation() for name, field in fields}


def _takes_blank(annotation: Any) -> bool:
    """An empty note is a value; an empty number or name was just not filled in."""
    if _bare(annotation) is not str:
        return False
    try:
        TypeAdapter(annotation).validate_python("")
    except ValidationError:
        return False
    return True
