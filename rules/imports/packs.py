"""A campaign's whole homebrew as one file, and the way in for a file of any kind."""

import codecs
import json

from pydantic import ValidationError
from pydantic_core import from_json

from rules.engine.content import Content
from rules.engine.refusals import Invalid
from rules.engine.schema import explain
from rules.imports.reading import Reading
from rules.imports.spreadsheets import read_spreadsheet
from rules.models import KINDS, stored

FORMAT, VERSION = "terramachina-pack", 1
MAX_FILE_BYTES = 8 * 1024 * 1024


def write_pack(content: Content) -> bytes:
    shelves: dict[str, object] = {
        kind: [stored(entry) for entry in getattr(content, kind)] for kind in KINDS
    }
    pack = {"format": FORMAT, "version": VERSION, **shelves}
    return json.dumps(pack, ensure_ascii=False, indent=1).encode()


def read_file(data: bytes, known: Content) -> Reading:
    """A pack or a spreadsheet, told apart by what it holds and not by its name."""
    if len(data) > MAX_FILE_BYTES:
        raise Invalid(f"That file is larger than {MAX_FILE_BYTES // 2**20} MB.")
    data = data.removeprefix(codecs.BOM_UTF8)
    if not (bare := data.strip()):
        raise Invalid("That file is empty.")
    return Reading(_read_pack(bare)) if bare.startswith(b"{") else read_spreadsheet(data, known)


def _read_pack(data: bytes) -> Content:
    try:
        pack = from_json(data)
    except ValueError as error:
        raise Invalid(f"That pack is damaged: {error}.") from None
    if pack.pop("format", FORMAT) != FORMAT or not pack.keys() & KINDS.keys():
        raise Invalid("That is not a homebrew pack. Download one from a campaign’s Homebrew page.")
    if pack.pop("version", VERSION) != VERSION:
        raise Invalid("That pack comes from a newer version of this program.")
    try:
        content = Content.model_validate(pack)
    except ValidationError as error:
        raise Invalid(f"That pack cannot be used. {explain(error)}") from None
    for kind, shelf in KINDS.items():
        slugs = [entry.slug for entry in getattr(content, kind)]
        if len(set(slugs)) < len(slugs):
            raise Invalid(f"That pack holds the same {shelf.noun} twice.")
    return content
