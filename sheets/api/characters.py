"""Characters, their actions and their history."""

from functools import cache
from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import Body, Router, Status
from pydantic import Field

from rules.engine.options import options
from sheets import access, limits, play
from sheets.api.frame import caller
from sheets.api.shapes import AnyAction, Json, character_json, event_json
from sheets.play import key_of
from sheets.play.history import history
from sheets.transfer.character_file import CharacterFile
from sheets.transfer.characters import export_character, import_character, read_upload

router = Router(tags=["characters"])
Cursor = Annotated[int, Field(ge=0, lt=2**31)]
FILE_BODY = {
    "requestBody": {
        "required": True,
        "description": "A character file: see /api/v1/character.schema.json.",
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}
_file_schema = cache(CharacterFile.model_json_schema)


@router.get("character.schema.json", auth=None)
def character_schema(request: HttpRequest) -> Json:
    """The JSON Schema of the character file."""
    return _file_schema()


@router.get("characters")
def list_characters(request: HttpRequest) -> list[Json]:
    """The caller's own player characters."""
    mine = caller(request).characters.filter(leader=None, deleted=None).order_by("created")
    return [dict(row) for row in mine.values("id", "name", "level", "standing", "campaign")]


@router.post("characters", response={201: Json}, openapi_extra=FILE_BODY)
@limits.rate_limited(limits.CHARACTER_FILES)
def create_character(request: HttpRequest) -> Status[Json]:
    """Make a character from a character file, or from the PDF of a sheet."""
    played = import_character(caller(request), read_upload(request.body), key=key_of(request))
    return Status(201, character_json(request, played.seat, str(played.event.actor)))


@router.get("characters/{id}")
def get_character(request: HttpRequest, id: UUID) -> Json:
    seat = access.seat_beside(caller(request), id)
    return character_json(request, seat, str(id), export_character(seat, id))


@router.post("characters/{id}/actions")
def act(request: HttpRequest, id: UUID, action: Body[AnyAction]) -> Json:
    played = play.act(caller(request), action.root, character=id, key=key_of(request))
    character = character_json(request, played.seat, str(id))
    return {"event": event_json(played.entry), "character": character}


@router.get("characters/{id}/options")
def list_options(request: HttpRequest, id: UUID) -> list[Json]:
    """The attacks, skills and items at hand, each with its cost and odds or why it is closed."""
    seat = access.seat_beside(caller(request), id)
    return [
        {
            "name": option.power.name,
            "action": option.action.model_dump(exclude_defaults=True)
            | {"action": option.action.action},
            "targets": [each.id for each in option.targets],
            "riders": [held.key for held in option.riders],
            "cost": option.plan and option.plan.cost,
            "odds": option.plan and option.plan.odds,
            "why_not": option.why_not,
        }
        for option in options(seat.game, seat.character(id))
    ]


@router.get("characters/{id}/events")
def list_history(request: HttpRequest, id: UUID, before: Cursor | None = None) -> list[Json]:
    """The character's history, latest first. `before` is the last `cursor` of the page before."""
    seat = access.seat_beside(caller(request), id)
    return [event_json(entry) for entry in history(seat, id, before=before)]


@router.post("events/{id}/undo")
def undo(request: HttpRequest, id: UUID, confirm: bool = False) -> Json:
    """Undo an event, with the rest of its exchange and, with `confirm`, any that cut across it."""
    return event_json(play.undo(caller(request), id, key_of(request), confirm=confirm).entry)
