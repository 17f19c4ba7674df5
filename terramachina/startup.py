"""Brings the database and the static files up to this release."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from terramachina.backup import archive, write

MIGRATION_LOCK = 0x7E44A
UNUSED_STATIC = ["*.map", "htm*-4*"]


def prepare_database() -> None:
    """Migrate, after a backup if there is anything to lose."""
    try:
        with _one_server_at_a_time():
            executor = MigrationExecutor(connection)
            applied = executor.loader.applied_migrations
            archive.known(executor.loader, applied, "The database")
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if applied:
                    print(f"Backed up to {write.keep_copy('upgrade')}", file=sys.stderr)
                call_command("migrate", verbosity=0)
    except Error as error:
        raise CommandError(f"Cannot use the database: {error}") from error


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def collect_static() -> None:
    """Copy and compress the static files, once for each version of them."""
    if not settings.STATIC_ROOT:
        return
    root = Path(settings.STATIC_ROOT)
    finished = root.with_suffix(".finished")
    if finished.exists():
        return
    shutil.rmtree(root.parent, ignore_errors=True)
    try:
        call_command("collectstatic", interactive=False, verbosity=0, ignore=UNUSED_STATIC)
        finished.touch()
    except OSError as error:
        raise CommandError(f"Cannot write to {root}: {error.strerror}.") from error
