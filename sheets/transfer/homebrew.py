"""Spreadsheets and packs, into a campaign."""

from typing import IO, NamedTuple

from rules.engine.refusals import Invalid
from rules.imports.packs import MAX_FILE_BYTES, read_file
from rules.imports.reading import Reading
from sheets import limits, play
from sheets.access import Seat
from sheets.models import User
from sheets.play import homebrew

PROBLEMS_NAMED = 20


class Imported(NamedTuple):
    reading: Reading
    changes: list[homebrew.Change]


def preview(user: User, seat: Seat, file: IO[bytes]) -> Imported:
    seat.require_gm()
    limits.IMPORTS.spend(user.pk)
    catalog = seat.campaign.catalog
    reading = read_file(file.read(MAX_FILE_BYTES + 1), homebrew.content_of(catalog))
    return Imported(reading, homebrew.changes_in(catalog, reading.content))


def take_in(user: User, seat: Seat, file: IO[bytes], key: str | None) -> Imported:
    """All of the file or none of it. It is read before the campaign is locked."""
    imported = preview(user, seat, file)
    if problems := imported.reading.problems:
        more = len(problems) - PROBLEMS_NAMED
        rest = [f"And {more} more."] if more > 0 else []
        raise Invalid(
            " ".join(["Nothing was imported.", *map(str, problems[:PROBLEMS_NAMED]), *rest])
        )

    def work(locked: Seat) -> str:
        changes = homebrew.store(locked, imported.reading.content)
        return f"Homebrew is imported: {homebrew.summary(changes)}."

    play.change(user, seat.campaign.pk, work, key=key)
    return imported
