"""Takes a backup, without making anyone wait."""

import base64
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from terramachina.backup import archive
from terramachina.backup.archive import BackupError, Manifest, Table

BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def is_empty() -> bool:
    return not connection.introspection.table_names()


def keep_copy(reason: str) -> Path:
    """Back up into the data folder, ahead of something that rewrites the database."""
    return back_up(folder() / f"before-{reason}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.zip")


def back_up(path: Path) -> Path:
    """The file is private to its owner, and appears whole or not at all."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".unfinished-")
        try:
            with os.fdopen(handle, "wb") as file:
                _write(file)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
    except Error as error:
        raise BackupError(f"Cannot read the database: {error}") from error
    return path


def _write(file: IO[bytes]) -> None:
    with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        loader = MigrationLoader(connection)
        migrations = archive.known(loader, loader.applied_migrations, "The database")
        if not migrations:
            raise BackupError(f"There is nothing to back up in {settings.DATA_DIR} yet.")
        tables = {}
        for name, model in archive.models_at(loader, migrations).items():
            with zipped.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
                tables[name] = _write_table(model, lines)
        manifest = Manifest(
            kind="terramachina-backup",
            format=archive.FORMAT,
            created=timezone.now(),
            secret_key=settings.SECRET_KEY,
            migrations=sorted(loader.applied_migrations),
            tables=tables,
        )
        zipped.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))


@contextmanager
def _snapshot() -> Iterator[None]:
    # Not `atomic`, which would take SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(model: type[Model], lines: IO[bytes]) -> Table:
    table = Table(columns=list(archive.stored_fields(model)), rows=0)
    for row in model._base_manager.order_by("pk").values_list(*table.columns).iterator(100):
        lines.write(json.dumps(row, default=_as_text).encode() + b"\n")
        table.rows += 1
    return table


def _as_text(value: object) -> str:
    """A form that the field's `to_python` reads back."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
