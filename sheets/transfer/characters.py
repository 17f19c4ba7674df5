"""Exporting and importing one character, with its allies and portraits."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from pypdf import PdfReader

from rules.book import book
from rules.engine.refusals import Invalid
from sheets import access, pictures, play
from sheets.access import Id, Seat
from sheets.models import Character, Picture, User
from sheets.transfer import documents
from sheets.transfer.character_file import CharacterFile, SheetPart
from sheets.transfer.character_state import to_file, to_state
from sheets.transfer.documents import check_size, read_json, validate

MAX_MEGABYTES = documents.MAX_MEGABYTES
ATTACHMENT = "character.json"


def export_character(seat: Seat, character_id: Id) -> dict[str, Any]:
    """The character's file, as far as this viewer may see it. An ally's is its leader's."""
    character = seat.character(character_id)
    character = seat.character(character.leader or character.id)
    allies = seat.game.allies_of(character)
    file = to_file(character, allies)
    parts = zip([character, *allies], [file, *file["allies"]], strict=True)
    portraits = [(key, part) for each, part in parts if (key := seat.cards[each.id].portrait)]
    stored = Picture.objects.in_bulk([key for key, _ in portraits])
    for key, part in portraits:
        part["portrait"] = b64encode(stored[key].webp).decode()
    return file


def read_upload(data: bytes) -> Any:
    """A character file, or the one that is attached to a printed sheet."""
    check_size(data)
    if data.startswith(b"%PDF"):
        try:
            attached = PdfReader(BytesIO(data)).attachments.get(ATTACHMENT)
        except Exception as error:  # A damaged PDF can raise nearly anything.
            raise Invalid("The PDF is damaged.", "file") from error
        if not attached:
            raise Invalid("This PDF has no character file attached to it.", "file")
        data = attached[0]
    return read_json(data)


def picture_in(encoded: str) -> BytesIO:
    try:
        return BytesIO(b64decode(encoded, validate=True))
    except ValueError as error:
        raise Invalid("A picture in the file is not valid base64.", "file") from error


def portraits_in(file: CharacterFile) -> list[bytes | None]:
    """The character's, then its allies'."""
    parts: list[SheetPart] = [file, *file.allies]
    return [
        pictures.encode_portrait(picture_in(part.portrait)) if part.portrait else None
        for part in parts
    ]


def _give_portraits(
    user: User, portraits: Sequence[bytes | None], rows: Sequence[Character]
) -> None:
    for webp, row in zip(portraits, rows, strict=True):
        if webp:
            Character.objects.filter(pk=row.pk).update(portrait=pictures.store(user, webp))


def import_character(
    user: User, document: Any, *, campaign: Id | None = None, key: str | None = None
) -> play.Played:
    """Make a new, independent character from a file's parsed JSON."""
    file = validate(CharacterFile, document, "character")
    catalog = access.seat_at(user, campaign).campaign.catalog if campaign else book()
    character, *allies = to_state(file, catalog)
    portraits = portraits_in(file)
    return play.add_character(
        user,
        character,
        allies,
        campaign=campaign,
        key=key,
        then=lambda rows: _give_portraits(user, portraits, rows),
    )
