"""Everything that one person has on the server, as a zip of files that import again."""

import json
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from rules.engine.schema import slug_of
from sheets import access
from sheets.models import Membership, User
from sheets.transfer.campaigns import export_campaign
from sheets.transfer.characters import export_character


def as_file(document: Any) -> bytes:
    """A campaign's log can be long, so only a character's file is laid out for reading."""
    indent = None if "log" in document else 2
    return json.dumps(document, ensure_ascii=False, indent=indent).encode()


def export_account(user: User) -> BytesIO:
    seats = user.memberships.filter(campaign__private=False, campaign__deleted=None)
    profile = {
        "name": user.name,
        "username": user.username,
        "real_dice": user.real_dice,
        "created": user.created.isoformat(),
        "campaigns": list(seats.values("campaign__name", "role")),
    }
    with ZipFile(bundle := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", as_file(profile))
        characters = user.characters.filter(leader=None, deleted=None).order_by("created")
        for number, row in enumerate(characters, start=1):
            file = export_character(access.seat_beside(user, row.pk), row.pk)
            archive.writestr(f"characters/{number}-{slug_of(row.name)}.json", as_file(file))
        for number, seat in enumerate(seats.filter(role=Membership.Role.GM), start=1):
            file = export_campaign(access.seat_at(user, seat.campaign_id))
            archive.writestr(f"campaigns/{number}-{slug_of(file['name'])}.json", as_file(file))
    bundle.seek(0)
    return bundle
