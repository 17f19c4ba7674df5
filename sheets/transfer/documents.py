"""Reading an uploaded JSON document: its size, its nesting, its format and its version."""

import json
import math
import zlib
from collections.abc import Iterator
from typing import IO, Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from pydantic import BaseModel, ValidationError

from rules.engine.refusals import Invalid
from rules.engine.schema import explain

VERSION = 1
MAX_DEPTH = 32
MAX_MEGABYTES = 60
MAX_UNPACKED_MEGABYTES = 1024
MAX_ZIP_ENTRIES = 1024
_BROKEN_ZIP = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error)
M = TypeVar("M", bound=BaseModel)


def check_size(data: bytes) -> None:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise Invalid(f"The file is larger than the limit of {MAX_MEGABYTES} MB.", "file")


def read_json(data: bytes) -> Any:
    check_size(data)
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Invalid(f"The file is damaged or is not JSON: see {place}.", "file") from error
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        raise Invalid("The file is damaged or is not JSON text.", "file") from error


def _read(file: IO[bytes]) -> bytes:
    """A byte past the limit is enough to refuse it."""
    return file.read(MAX_MEGABYTES * 2**20 + 1)


def documents_in(upload: IO[bytes]) -> Iterator[Any]:
    """A JSON file's document or, one at a time and in order of name, each that a zip holds."""
    is_zip = upload.read(2) == b"PK"
    upload.seek(0)
    if not is_zip:
        yield read_json(_read(upload))
        return
    try:
        with _open_zip(upload) as archive:
            for member in _members(archive):
                with archive.open(member) as file:
                    yield read_json(_read(file))
    except _BROKEN_ZIP as error:
        raise Invalid("The zip is damaged, or needs a password.", "file") from error


def _open_zip(upload: IO[bytes]) -> ZipFile:
    """ZipFile lists every entry in memory at once, so their signatures are counted first."""
    entries = sum(chunk.count(b"PK\1\2") for chunk in iter(lambda: upload.read(2**20), b""))
    if entries > MAX_ZIP_ENTRIES * settings.QUOTA_SCALE:
        raise Invalid("The zip holds too many files to be a campaign.", "file")
    return ZipFile(upload)


def _members(archive: ZipFile) -> list[ZipInfo]:
    # macOS adds a hidden twin of each file.
    names = sorted(n for n in archive.namelist() if n.endswith(".json") and "/._" not in n)
    members = [archive.getinfo(name) for name in names]
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
        raise Invalid("The zip is packed in an unusual way. Use the original.", "file")
    most = MAX_UNPACKED_MEGABYTES * settings.QUOTA_SCALE
    if sum(each.file_size for each in members) > most * 2**20:
        raise Invalid(f"Unpacked, the file is over the limit of {most:,} MB.", "file")
    return members


def _too_deep() -> Invalid:
    return Invalid(f"The file is nested more than {MAX_DEPTH} levels deep.", "file")


def _check_values(document: Any) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        text = "".join(each for each in level if isinstance(each, str))
        if "\0" in text or text != text.encode(errors="replace").decode():
            raise Invalid("The file holds characters that are not text.", "file")
        if not all(math.isfinite(each) for each in level if isinstance(each, float)):
            raise Invalid("The file holds NaN or Infinity where a number belongs.", "file")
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
