"""Querysets that most requests run, turned into SQL only once.

Django takes several times as long to build such a query as the database takes to answer it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, wraps
from typing import Any, Generic, ParamSpec, TypeVar
from uuid import UUID

from django.db import connection
from django.db.models import Expression, Field, Model, QuerySet, UUIDField

P = ParamSpec("P")
M = TypeVar("M", bound=Model)

_UUID: "UUIDField[UUID, UUID]" = UUIDField()


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Run the queryset that a function builds, without building it again.

    Positional arguments are values (UUIDs, text or whole numbers), which the function may only
    pass to lookups. Keyword arguments shape the query, and each combination is built once.
    The queryset gives instances of one model: it may defer and annotate, but not select related.
    """

    @lru_cache(maxsize=128)
    def statement(blanks: int, **shape: Any) -> _Statement[M]:
        return _Statement(build(*map(_Blank, range(blanks)), **shape))  # type: ignore[arg-type]

    @wraps(build)
    def run(*values: P.args, **shape: P.kwargs) -> list[M]:
        return list(statement(len(values), **shape).run(values))  # type: ignore[arg-type]

    return run


class _Blank(Expression):
    """Stands in a queryset for a value that comes later."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)

    def filled(self, values: Sequence[object]) -> Any:
        value = values[self.position]
        return _UUID.get_db_prep_value(value, connection) if isinstance(value, UUID) else value


class _Statement(Generic[M]):
    def __init__(self, queryset: QuerySet[M]) -> None:
        self.model, self.database = queryset.model, queryset.db
        self.compiler: Any = queryset.query.get_compiler(self.database)
        self.sql, self.params = self.compiler.as_sql()
        columns = self.compiler.select
        self.fields = [column.target.attname for column, _, alias in columns if not alias]
        self.annotations = self.compiler.annotation_col_map
        self.converters = self.compiler.get_converters([column for column, _, _ in columns])

    def run(self, values: Sequence[object]) -> Iterator[M]:
        params = [each.filled(values) if type(each) is _Blank else each for each in self.params]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        for row in self.compiler.apply_converters(rows, self.converters):
            found = self.model.from_db(self.database, self.fields, row[: len(self.fields)])
            vars(found).update({name: row[place] for name, place in self.annotations.items()})
            yield found
