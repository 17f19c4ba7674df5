"""Querysets that most requests run, turned into SQL only once.

Django takes several times as long to build such a query as the database takes to answer it.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import connection
from django.db.models import Expression, Field, Model, QuerySet, UUIDField

P = ParamSpec("P")
M = TypeVar("M", bound=Model)

_UUID: "UUIDField[UUID, UUID]" = UUIDField()


class _Blank(Expression):
    """Stands in a queryset for a value that comes later."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Run the queryset that a function builds, without building it again.

    Positional arguments are values (UUIDs, text or whole numbers), which the function may only
    pass to lookups. Keyword arguments shape the query, and each combination is built once.
    """

    @lru_cache(maxsize=128)
    def compiled(blanks: int, **shape: Any) -> tuple[type[M], str, tuple[Any, ...]]:
        queryset: QuerySet[M] = build(*map(_Blank, range(blanks)), **shape)  # type: ignore[arg-type]
        return queryset.model, *queryset.query.sql_with_params()

    @wraps(build)
    def run(*values: P.args, **shape: P.kwargs) -> list[M]:
        model, sql, params = compiled(len(values), **shape)
        filled = [
            _stored(values[each.position]) if type(each) is _Blank else each for each in params
        ]
        return list(model._default_manager.raw(sql, filled))

    return run


def _stored(value: object) -> object:
    return _UUID.get_db_prep_value(value, connection) if isinstance(value, UUID) else value
