"""Reading an uploaded JSON document: its size, its nesting, its format and its version."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.engine.refusals import Invalid
from rules.engine.schema import explain

VERSION = 1
MAX_DEPTH = 32
M = TypeVar("M", bound=BaseModel)


def check_size(data: bytes, megabytes: int) -> None:
    if len(data) > megabytes * 2**20:
        raise Invalid(f"The file is larger than the limit of {megabytes} MB.", "file")


def read_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Invalid(f"The file is damaged or is not JSON: see {place}.", "file") from error
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        raise Invalid("The file is damaged or is not JSON text.", "file") from error


def _too_deep() -> Invalid:
    return Invalid(f"The file is nested more than {MAX_DEPTH} levels deep.", "file")


def _check_values(document: Any) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        text = "".join(each for each in level if isinstance(each, str))
        if "\0" in text or text != text.encode(errors="replace").decode():
            raise Invalid("The file holds characters that are not text.", "file")
        maps = (part for each in level if isinstance(each, dict) for part in (each, each.values()))
        lists = (each for each in level if isinstance(each, list))
        if not (level := [inner for group in (*maps, *lists) for inner in group]):
            return
    raise _too_deep()


def validate(schema: type[M], document: Any, kind: str) -> M:
    """`kind` is "character" or "campaign"."""
    if not isinstance(document, dict):
        raise Invalid(f"This is not a Terra Machina {kind} file.", "file")
    _check_values(document)
    expected = f"terramachina.{kind}"
    stated, version = document.get("format", expected), document.get("version", VERSION)
    if stated != expected:
        raise Invalid(f"This is not a {kind} file: its format is “{str(stated)[:40]}”.", "file")
    if isinstance(version, int) and version > VERSION:
        raise Invalid(
            f"This file is version {version}, and this server reads up to version {VERSION}."
            " Upgrade Terra Machina to open it.",
            "file",
        )
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        raise Invalid(explain(error), "file") from error
