"""Everything that one person has on the server, as a zip of files that import again."""

import json
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from rules.engine.schema import slug_of
from sheets import access
from sheets.models import Membership, User
from sheets.transfer.campaign_export import PART_BYTES, export_campaign
from sheets.transfer.characters import export_character


def as_file(document: Any) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def export_account(user: User) -> IO[bytes]:
    seats = user.memberships.filter(campaign__private=False, campaign__deleted=None)
    profile = {
        "name": user.name,
        "username": user.username,
        "real_dice": user.real_dice,
        "created": user.created.isoformat(),
        "campaigns": list(seats.values("campaign__name", "role")),
    }
    bundle = SpooledTemporaryFile(PART_BYTES)  # noqa: SIM115 (Whoever sends it closes it.)
    with ZipFile(bundle, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", as_file(profile))
        characters = user.characters.filter(leader=None, deleted=None).order_by("created")
        for number, row in enumerate(characters, start=1):
            file = export_character(access.seat_beside(user, row.pk), row.pk)
            archive.writestr(f"characters/{number}-{slug_of(row.name)}.json", as_file(file))
        for number, seat in enumerate(seats.filter(role=Membership.Role.GM), start=1):
            source, name = export_campaign(access.seat_at(user, seat.campaign_id))
            with source, archive.open(f"campaigns/{number}-{name}", "w", force_zip64=True) as copy:
                copyfileobj(source, copy)
    bundle.seek(0)
    return bundle
