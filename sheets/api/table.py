"""Running a table: handouts, the GM's notes, and who sits there."""

from io import BytesIO
from typing import Literal
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Router

from rules.engine.schema import Schema
from sheets import access, limits, pictures
from sheets.api.frame import caller
from sheets.api.shapes import PICTURE_BODY, Json, event_json, webp_of
from sheets.forms.table import NotesFields
from sheets.models import Picture
from sheets.play import handouts, key_of, seating
from sheets.play.changing import new_id

router = Router(tags=["table"])


class Role(Schema):
    role: Literal["gm", "player"]


@router.get("campaigns/{id}/handouts")
def list_handouts(request: HttpRequest, id: UUID) -> list[Json]:
    """Those that the caller may read, latest first."""
    readable = access.seat_at(caller(request), id).handouts.order_by("-shown", "id")
    return [dict(row) for row in readable.values("id", "title", "text", "audience", "picture")]


@router.post("campaigns/{id}/handouts")
def save_handout(
    request: HttpRequest, id: UUID, body: handouts.HandoutFields, handout: UUID | None = None
) -> Json:
    """Write a new handout or, with `handout`, rewrite one, for "gm", "table" or a character.

    The answer is the event, with the id of the `handout`.
    """
    seat = access.gm_seat_at(caller(request), id)
    key = key_of(request) or str(uuid4())
    played = handouts.save(caller(request), seat, handout, body, None, key)
    return event_json(played.entry) | {"handout": handout or new_id(caller(request), id, key)}


@router.get("campaigns/{id}/handouts/{handout_id}/picture")
def get_handout_picture(request: HttpRequest, id: UUID, handout_id: UUID) -> HttpResponse:
    readable = access.seat_at(caller(request), id).handouts.filter(pk=handout_id)
    return webp_of(get_object_or_404(Picture, handouts__in=readable))


@router.post("campaigns/{id}/handouts/{handout_id}/picture", openapi_extra=PICTURE_BODY)
@limits.rate_limited(limits.UPLOADS)
def change_handout_picture(request: HttpRequest, id: UUID, handout_id: UUID) -> Json:
    """The body is the picture. An empty one removes it."""
    access.gm_seat_at(caller(request), id)
    webp = pictures.encode(BytesIO(request.body)) if request.body else None
    played = handouts.set_picture(caller(request), id, handout_id, webp, key_of(request))
    return event_json(played.entry)


@router.delete("campaigns/{id}/handouts/{handout_id}")
def delete_handout(request: HttpRequest, id: UUID, handout_id: UUID) -> Json:
    return event_json(handouts.delete(caller(request), id, handout_id, key_of(request)).entry)


@router.get("campaigns/{id}/notes")
def read_notes(request: HttpRequest, id: UUID) -> Json:
    return {"text": handouts.notes_of(access.gm_seat_at(caller(request), id))}


@router.post("campaigns/{id}/notes")
def write_notes(request: HttpRequest, id: UUID, body: NotesFields) -> Json:
    """`was` is the text that the edit started from."""
    handouts.write_notes(caller(request), id, body.text, body.was, key_of(request))
    return {"text": body.text}


@router.post("campaigns/{id}/members/{user_id}")
def set_role(request: HttpRequest, id: UUID, user_id: UUID, body: Role) -> Json:
    user, key = caller(request), key_of(request)
    return event_json(seating.set_role(user, id, user_id, gm=body.role == "gm", key=key).entry)


@router.delete("campaigns/{id}/members/{user_id}")
def remove_member(request: HttpRequest, id: UUID, user_id: UUID) -> Json:
    """Leave or, as the GM, remove someone. Their characters go with them."""
    return event_json(seating.remove(caller(request), id, user_id, key_of(request)).entry)
