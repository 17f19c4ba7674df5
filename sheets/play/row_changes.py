"""Changes to rows outside the engine that belong to an action, and are undone with it."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.db.models import Model

from rules.engine.changes import Change
from sheets.models import Event

ROW = "row"


def attach(event: Event, row: Model, field: str, before: Any) -> None:
    event.changes.append(([ROW, row._meta.label, str(row.pk), field], before, getattr(row, field)))
    event.save(update_fields=["changes"])


def restore(changes: Iterable[Change]) -> None:
    """A row that has since been edited or deleted is left as it is."""
    for path, before, after in changes:
        if path[0] == ROW:
            _, model, key, field = path
            rows = apps.get_model(model).objects.filter(pk=key)
            if list(rows.values_list(field, flat=True)) == [after]:
                rows.update(**{field: before})
