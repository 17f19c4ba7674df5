"""Changes to rows that the engine does not hold. An event keeps them beside the game's own.

A path of ROW, a model and a key is a deleted row; with a column as well, it is one changed value.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from django.apps import apps
from django.db.models import CASCADE, Model, QuerySet
from pydantic_core import to_jsonable_python

from rules.engine.changes import Change
from sheets.models import Character

ROW = "row"


def _path(model: type[Model], key: object, *column: str) -> list[str]:
    return [ROW, model._meta.label, str(key), *column]


def changed(row: Model, column: str, before: object) -> Change:
    """Note a value that has just been set."""
    was, now = to_jsonable_python([before, getattr(row, column)])
    return _path(type(row), row.pk, column), was, now


def going(rows: QuerySet[Any]) -> list[Change]:
    """Note rows that are about to be deleted, after whatever goes with them or is cut loose."""
    changes: list[Change] = []
    if not (found := to_jsonable_python(list(rows.values()))):
        return changes
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if relation.one_to_many:
            model, column = relation.related_model, relation.field.attname
            held = model.objects.filter(**{f"{column}__in": [row["id"] for row in found]})
            if relation.on_delete is CASCADE:
                changes += going(held)
            else:
                loose = held.values_list("pk", column)
                changes += [(_path(model, key, column), str(was), None) for key, was in loose]
    return changes + [(_path(rows.model, row["id"]), row, None) for row in found]


def delete(rows: QuerySet[Any]) -> list[Change]:
    changes = going(rows)
    rows.delete()
    return changes


def split(stored: Iterable[Change]) -> tuple[list[Change], list[Change]]:
    """The game's changes, and those to rows."""
    changes = list(_current(stored))
    return [c for c in changes if c[0][0] != ROW], [c for c in changes if c[0][0] == ROW]


def _current(stored: Iterable[Change]) -> Iterator[Change]:
    for path, before, after in stored:
        if path[0] == "portrait":  # How older events name a removed ally's.
            path = _path(Character, path[1], "portrait_id")
        yield path, before, after


def turn_back(change: Change) -> str | None:
    """Set one change back, or say what is in the way."""
    (_, label, key, *column), before, after = change
    model = apps.get_model(label)
    values = {column[0]: before} if column else before
    for field in model._meta.concrete_fields:
        target = field.is_relation and values.get(field.attname)
        if target and not field.related_model.objects.filter(pk=target).exists():
            return f"Its {field.verbose_name} has been deleted since."
    if not column:
        model.objects.bulk_create([model(**values)], ignore_conflicts=True)
        return None
    rows = model.objects.filter(pk=key)
    if to_jsonable_python(list(rows.values_list(*column, flat=True))) != [after]:
        name = model._meta.get_field(column[0]).verbose_name
        return f"The {name} has changed since. Undo the later change first."
    rows.update(**values)
    return None
