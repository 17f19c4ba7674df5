"""Replaces the database with a backup, in one transaction: a failure changes nothing."""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import pydantic
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from terramachina import environment
from terramachina.backup import archive, write
from terramachina.backup.archive import BackupError, Manifest, Migration, Table

MANIFEST_BYTES = 1024 * 1024
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError)


def restore(path: Path) -> tuple[Manifest, Path | None]:
    """Returns the backup's manifest, and where the data that it replaced was copied."""
    try:
        with ZipFile(path) as zipped:
            manifest = _manifest(zipped)
            loader = MigrationLoader(None)
            migrations = archive.known(loader, manifest.migrations, "This backup")
            if member := zipped.testzip():
                raise BadZipFile(f"{member} fails its checksum")
            copy = None if write.is_empty() else write.keep_copy("restore")
            # SQLite can change tables in a transaction only if its key checks are already off.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _rebuild_tables(migrations)
                _load(zipped, manifest, archive.models_at(loader, migrations))
                call_command("migrate", verbosity=0)
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    except (*DAMAGE, NotImplementedError) as error:
        raise BackupError(
            f"{path} is damaged or is not a backup ({error}). Nothing was changed."
        ) from error
    except Error as error:
        raise BackupError(f"The database refused the backup, and is unchanged: {error}") from error
    environment.store_secret_key(settings.DATA_DIR, manifest.secret_key)
    return manifest, copy


def _manifest(zipped: ZipFile) -> Manifest:
    try:
        with zipped.open(archive.MANIFEST) as file:
            manifest = Manifest.model_validate_json(file.read(MANIFEST_BYTES))
    except (KeyError, pydantic.ValidationError):
        raise BadZipFile("it has no backup manifest") from None
    if manifest.format > archive.FORMAT:
        raise BackupError("This backup is from a newer release of Terra Machina. Upgrade first.")
    return manifest


def _rebuild_tables(migrations: list[Migration]) -> None:
    """Empty tables, as they were when the backup was taken."""
    executor = MigrationExecutor(connection)
    present = archive.known(executor.loader, executor.loader.applied_migrations, "The database")
    with connection.schema_editor() as editor:
        for table in archive.models_at(executor.loader, present):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor.recorder.ensure_schema()
    executor.recorder.flush()

    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    steps = dict.fromkeys(step for target in migrations for step in graph.forwards_plan(target))
    executor.migrate(migrations, plan=[(graph.nodes[step], False) for step in steps])


def _load(zipped: ZipFile, manifest: Manifest, models: dict[str, type[Model]]) -> None:
    if not models or models.keys() != manifest.tables.keys():
        raise BadZipFile("its tables do not match its release")
    # This also defers PostgreSQL's key checks again, some of which migrating has made immediate.
    connection.check_constraints()
    for name, model in models.items():
        with zipped.open(f"{name}.jsonl") as lines:
            _load_table(model, manifest.tables[name], lines)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _load_table(model: type[Model], table: Table, lines: Iterable[bytes]) -> None:
    # Plain inserts, since the ORM would stamp today's date on fields that remember their own.
    fields = [archive.stored_fields(model)[column] for column in table.columns]
    quote = connection.ops.quote_name
    name = quote(model._meta.db_table)
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows: Any = (
        [_prepare(field, value) for field, value in zip(fields, json.loads(line), strict=True)]
        for line in lines
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {name}")  # Whatever a data migration has put there.
        marks = ", ".join(["%s"] * len(fields))
        cursor.executemany(f"INSERT INTO {name} ({columns}) VALUES ({marks})", rows)
    if model._base_manager.count() != table.rows:
        raise BadZipFile(f"rows of {model._meta.db_table} are missing")


def _prepare(field: "Field[Any, Any]", value: object) -> object:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)
