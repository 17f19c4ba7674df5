"""The book, and a campaign's homebrew."""

from dataclasses import asdict
from functools import lru_cache
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import File, Router, UploadedFile
from pydantic_core import to_json

from rules.book import book
from rules.describe import describe, describe_attack
from rules.engine.content import Catalog, CharacterClass, Entry, Monster, Power
from rules.imports.packs import write_pack
from rules.models import KINDS, Kind
from sheets import access, limits, play
from sheets.api.frame import caller
from sheets.api.shapes import Json, event_json
from sheets.play import key_of
from sheets.play.homebrew import content_of, remove
from sheets.transfer import homebrew

router = Router(tags=["catalog"])


def _entry_json(entry: Entry) -> Json:
    data = entry.model_dump(mode="json")
    match entry:
        case CharacterClass():
            data["skills"] = [_entry_json(skill) for skill in entry.skills]
        case Power():
            data["description"] = describe(entry)
        case Monster():
            data["power"] = entry.power
            for attack, written in zip(entry.attacks, data["attacks"], strict=True):
                written["description"] = describe_attack(attack)
    return data


@lru_cache(maxsize=16)
def _catalog_json(catalog: Catalog) -> bytes:
    return to_json({kind: [*map(_entry_json, getattr(catalog, kind).values())] for kind in KINDS})


@router.get("catalog")
def get_catalog(request: HttpRequest) -> HttpResponse:
    """The book's `classes`, `items`, `monsters` and `custom_skills`."""
    return HttpResponse(_catalog_json(book()), "application/json")


@router.get("campaigns/{id}/catalog")
def get_campaign_catalog(request: HttpRequest, id: UUID) -> HttpResponse:
    """The book with the campaign's homebrew. Only a GM gets its monsters."""
    catalog = access.seat_at(caller(request), id).catalog
    return HttpResponse(_catalog_json(catalog), "application/json")


@router.post("campaigns/{id}/content")
def import_content(
    request: HttpRequest, id: UUID, file: File[UploadedFile], preview: bool = False
) -> Json:
    """Import a CSV file, an xlsx workbook or a pack: all of it, or none.

    With `preview`, nothing is stored, and whatever would stop the import is in `problems`.
    """
    user = caller(request)
    seat = access.seat_at(user, id)
    reading, changes = (
        homebrew.preview(user, seat, file)
        if preview
        else homebrew.take_in(user, seat, file, key_of(request))
    )
    answer: Json = {kind: [] for kind in KINDS}
    for kind, entry, how in changes:
        answer[kind].append({"slug": entry.slug, "name": entry.name, "change": how})
    return answer | {
        "warnings": [asdict(each) for each in reading.warnings],
        "problems": [asdict(each) for each in reading.problems],
    }


@router.get("campaigns/{id}/content")
@limits.rate_limited(limits.EXPORTS)
def export_content(request: HttpRequest, id: UUID) -> HttpResponse:
    """The campaign's homebrew as a pack, for its GM."""
    catalog = access.gm_seat_at(caller(request), id).catalog
    return HttpResponse(write_pack(content_of(catalog)), "application/json")


@router.delete("campaigns/{id}/content/{kind}/{slug}")
def remove_content(request: HttpRequest, id: UUID, kind: Kind, slug: str) -> Json:
    """Remove one entry. Characters keep their copies."""
    user, key = caller(request), key_of(request)
    return event_json(play.change(user, id, lambda seat: remove(seat, kind, slug), key=key).entry)
