"""Exporting a campaign: as one JSON file or, when that would be large, as a zip of several."""

from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic_core import to_json

from rules.engine.changes import TABLE_JSON
from rules.engine.schema import slug_of
from rules.models import KINDS
from sheets.access import Seat
from sheets.models import Campaign, Mention, Picture
from sheets.play.handouts import notes_of
from sheets.transfer.characters import export_character
from sheets.transfer.preparations import export_encounter, export_scenario

PART_BYTES = 8 * 2**20

Json = dict[str, Any]


class Download(NamedTuple):
    file: IO[bytes]
    name: str


def export_campaign(seat: Seat) -> Download:
    seat.require_gm()
    name, parts = f"{slug_of(seat.campaign.name)}.campaign", _parts(seat)
    first = next(parts)
    if "more" not in first:
        return Download(BytesIO(to_json(first)), f"{name}.json")
    file = SpooledTemporaryFile(PART_BYTES)  # noqa: SIM115 (Whoever sends it closes it.)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for number, part in enumerate(chain([first], parts), start=1):
            archive.writestr(f"part-{number:04}.json", to_json(part))
    file.seek(0)
    return Download(file, f"{name}.zip")


def _parts(seat: Seat) -> Iterator[Json]:
    """Each carries on the lists where the last one stopped, so that one at a time is in memory."""
    table = TABLE_JSON.dump_python(seat.game.table, mode="json")
    part: Json = _blank(seat) | {"table": table, "gm_notes": notes_of(seat)}
    size = 0
    for path, items in _lists(seat).items():
        for item in items:
            if size > PART_BYTES:
                yield part | {"more": True}
                part, size = _blank(seat) | {"part": part.get("part", 1) + 1}, 0
            (part[path[0]][path[1]] if path[1:] else part[path[0]]).append(item)
            size += len(to_json(item))
    yield part


def _blank(seat: Seat) -> Json:
    return {
        "format": "terramachina.campaign",
        "version": 1,
        "name": seat.campaign.name,
        "characters": [],
        "homebrew": {kind: [] for kind in KINDS},
        "preparations": {"scenarios": [], "encounters": []},
        "handouts": [],
        "log": [],
    }


def _lists(seat: Seat) -> dict[tuple[str, ...], Iterator[Any]]:
    """Whatever is referred to comes before what refers to it."""
    campaign = seat.campaign
    homebrew = campaign.pack.content().model_dump(mode="json") if campaign.pack else {}
    scenarios = campaign.scenarios.prefetch_related("areas", "passages").iterator(chunk_size=20)
    return {
        **{("homebrew", kind): iter(entries) for kind, entries in homebrew.items()},
        ("preparations", "scenarios"): map(export_scenario, scenarios),
        ("preparations", "encounters"): map(export_encounter, campaign.encounters.all()),
        ("characters",): _characters(seat),
        ("handouts",): _handouts(campaign),
        ("log",): _log(campaign),
    }


def _characters(seat: Seat) -> Iterator[Json]:
    for leader in (each for each in seat.game.characters.values() if not each.is_ally):
        file = {"id": leader.id, **export_character(seat, leader.id)}
        for part, ally in zip(file["allies"], seat.game.allies_of(leader), strict=True):
            part["id"] = ally.id
        yield file


def _handouts(campaign: Campaign) -> Iterator[Json]:
    for each in campaign.handouts.order_by("shown").iterator():
        # Joined to their handouts, all the pictures would be sorted in memory.
        picture = Picture.objects.filter(handouts=each).first()
        yield {
            "title": each.title,
            "text": each.text,
            "picture": picture and b64encode(picture.webp).decode(),
            "audience": each.audience,
            "shown": each.shown.isoformat(),
        }


def _log(campaign: Campaign) -> Iterator[Json]:
    mentioned: dict[UUID, list[UUID]] = {}
    mentions = Mention.objects.filter(event__campaign=campaign, character__campaign=campaign)
    for key, character in mentions.order_by("pk").values_list("event", "character").iterator():
        mentioned.setdefault(key, []).append(character)
    told = campaign.events.filter(number__lte=campaign.revision).exclude(audience="")
    for event in told.defer("changes").order_by("number").iterator():
        yield {
            "exchange": event.root,
            "author": event.author,
            "action": event.action,
            "actor": event.actor,
            "characters": mentioned.get(event.pk, []),
            "facts": event.facts,
            "real_dice": event.typed,
            "undone": event.undone,
            "time": event.created.isoformat(),
        }
