"""The rulebook's classes, items, custom skills and monsters, read from the fixtures."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from rules.engine.content import Catalog, Content

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the folder inside this package; a checkout keeps it at the top.
FIXTURES = (
    _PACKAGE / "fixtures" if (_PACKAGE / "fixtures").is_dir() else _PACKAGE.parent / "fixtures"
)


def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


@cache
def book() -> Catalog:
    classes = [_read(path) for path in sorted(FIXTURES.glob("classes/*.yaml"))]
    classes.sort(key=lambda each: "prerequisites" in each)
    lists = {
        name: _read(FIXTURES / f"{name}.yaml") for name in ("items", "custom_skills", "monsters")
    }
    return Catalog().plus(Content.model_validate({"classes": classes, **lists}))
