"""What all content has: a slug, a name and a note."""

from typing import Any

from pydantic import model_validator

from rules.engine.schema import (
    Name,
    Note,
    Schema,
    Slug,
    slug_of,
)

ANY_NUMBER = 99


class Entry(Schema):
    slug: Slug
    name: Name
    note: Note = ""
    """What the effects cannot say: flavour, or an outcome that is left to the GM."""

    @model_validator(mode="before")
    @classmethod
    def _slug_from_name(cls, data: Any) -> Any:
        if isinstance(data, dict) and not data.get("slug") and isinstance(data.get("name"), str):
            return {**data, "slug": slug_of(data["name"]) or "unnamed"}
        return data
