"""What a backup holds: a manifest, and a file of JSON lines for each table."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal

from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Field, Model
from pydantic import BaseModel

FORMAT = 1
MANIFEST = "manifest.json"

Migration = tuple[str, str]


class BackupError(CommandError):
    pass


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    kind: Literal["terramachina-backup"]
    format: int
    created: datetime
    # Sign-ins are signed with it, and a guest who loses their sign-in loses their account.
    secret_key: str
    migrations: list[Migration]
    tables: dict[str, Table]


def known(loader: MigrationLoader, migrations: Iterable[Migration], what: str) -> list[Migration]:
    """Those migrations, less any since squashed. Refuses ones that this release has never had."""
    squashed = {old for new in loader.replacements.values() for old in new.replaces}
    if unknown := set(migrations) - set(loader.graph.nodes) - squashed:
        raise BackupError(
            f"{what} is from a newer release of Terra Machina (it has {'.'.join(min(unknown))}). "
            "Upgrade first."
        )
    return sorted(set(migrations) & set(loader.graph.nodes))


def models_at(loader: MigrationLoader, migrations: list[Migration]) -> dict[str, type[Model]]:
    state = loader.project_state(migrations) if migrations else ProjectState()
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def stored_fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {f.attname: f for f in model._meta.local_concrete_fields if not f.generated}
