"""What the Manage tab and the class map do, beyond the engine's actions."""

from io import BytesIO
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Body, Router, Schema, Status

from rules.engine.crystals import road_to
from rules.engine.veterans import Veteran
from sheets import access, limits, pictures, play
from sheets.api.frame import caller
from sheets.api.shapes import PICTURE_BODY, Json, character_json, event_json, webp_of
from sheets.models import Picture
from sheets.play import key_of
from sheets.play.handover import hand_over
from sheets.play.portraits import set_portrait
from sheets.play.veterans import add_veteran
from sheets.transfer.copies import duplicate

router = Router(tags=["characters"])


class Taker(Schema):
    player: UUID | None


def _created(request: HttpRequest, played: play.Played) -> Status[Json]:
    return Status(201, character_json(request, played.seat, str(played.event.actor)))


@router.post("veterans", response={201: Json})
@limits.rate_limited(limits.IMPORTS)
def enter_veteran(
    request: HttpRequest, veteran: Body[Veteran], campaign: UUID | None = None
) -> Status[Json]:
    """Enter a character from paper; in a campaign, as its GM."""
    return _created(request, add_veteran(caller(request), veteran, campaign, key_of(request)))


@router.post("characters/{id}/duplicate", response={201: Json})
@limits.rate_limited(limits.IMPORTS)
def duplicate_character(request: HttpRequest, id: UUID, here: bool = False) -> Status[Json]:
    """Make a copy outside any campaign or, as the GM with `here`, in the same one."""
    return _created(request, duplicate(caller(request), id, here=here, key=key_of(request)))


@router.get("campaigns/{id}/members")
def list_members(request: HttpRequest, id: UUID) -> list[Json]:
    """Those whom a character can be handed to."""
    seats = access.seat_at(caller(request), id).campaign.memberships.select_related("user")
    return [{"id": each.user_id, "name": each.user.name, "role": each.role} for each in seats]


@router.post("characters/{id}/hand-over")
def hand_character_over(request: HttpRequest, id: UUID, taker: Taker) -> Json:
    """Give the character to a member of its campaign or, as the GM with null, to paper."""
    return event_json(hand_over(caller(request), id, taker.player, key_of(request)).entry)


@router.post("characters/{id}/leave")
def leave_campaign(request: HttpRequest, id: UUID) -> Json:
    return event_json(play.move_character(caller(request), id, None, key_of(request)).entry)


@router.get("characters/{id}/portrait")
def get_portrait(request: HttpRequest, id: UUID) -> HttpResponse:
    access.seat_beside(caller(request), id).character(id)
    return webp_of(get_object_or_404(Picture, characters=id))


@router.post("characters/{id}/portrait", openapi_extra=PICTURE_BODY)
@limits.rate_limited(limits.UPLOADS)
def change_portrait(request: HttpRequest, id: UUID) -> Json:
    """The body is the picture. An empty one removes the portrait."""
    access.seat_beside(caller(request), id).require_control(id)
    webp = pictures.encode_portrait(BytesIO(request.body)) if request.body else None
    return event_json(set_portrait(caller(request), id, webp, key_of(request)).entry)


@router.get("characters/{id}/road/{goal}")
def road_to_class(request: HttpRequest, id: UUID, goal: str) -> list[Json]:
    """The level-ups between the character and holding a class, in order."""
    seat = access.seat_beside(caller(request), id)
    return [
        {
            "class": step.crystal.slug,
            "take": step.take,
            "skills": [skill.slug for skill in step.skills],
            "levels": step.levels,
        }
        for step in road_to(seat.game.catalog, seat.character(id), goal)
    ]
