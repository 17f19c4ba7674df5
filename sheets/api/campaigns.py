"""Campaigns, the GM's actions, and fights."""

from uuid import UUID

from django.http import HttpRequest
from ninja import Body, Query, Router, Status

from rules.engine.actions.fights import StartFight
from rules.engine.schema import Key, Name, Schema
from sheets import access, limits, play
from sheets.api.characters import Cursor
from sheets.api.frame import caller
from sheets.api.shapes import (
    AnyAction,
    Json,
    campaign_json,
    character_json,
    event_json,
    fight_json,
)
from sheets.play import key_of
from sheets.play.history import log
from sheets.play.roster import rename

router = Router(tags=["campaigns"])


class NewCampaign(Schema):
    name: Name


class Invitation(Schema):
    invitation: Key


class Arrival(Schema):
    character: UUID


@router.get("campaigns")
def list_campaigns(request: HttpRequest) -> list[Json]:
    seats = caller(request).memberships.filter(campaign__private=False, campaign__deleted=None)
    rows = seats.order_by("pk").values_list("campaign", "campaign__name", "role")
    return [{"id": key, "name": name, "role": role} for key, name, role in rows]


@router.post("campaigns", response={201: Json})
def create_campaign(request: HttpRequest, body: NewCampaign) -> Status[Json]:
    """The caller is its GM."""
    played = play.create_campaign(caller(request), body.name, key_of(request))
    return Status(201, campaign_json(request, played.seat))


@router.post("invitations")
@limits.rate_limited(limits.JOINS)
def accept_invitation(request: HttpRequest, body: Invitation) -> Json:
    """Join a campaign as a player, with the `invitation` that its GM sees."""
    return campaign_json(request, play.join(caller(request), body.invitation))


@router.get("campaigns/{id}")
def get_campaign(request: HttpRequest, id: UUID) -> Json:
    return campaign_json(request, access.seat_at(caller(request), id))


@router.post("campaigns/{id}/name")
def rename_campaign(request: HttpRequest, id: UUID, body: NewCampaign) -> Json:
    return campaign_json(request, rename(caller(request), id, body.name, key_of(request)).seat)


@router.post("campaigns/{id}/characters")
def bring_character(request: HttpRequest, id: UUID, body: Arrival) -> Json:
    """Bring one of the caller's characters into the party."""
    played = play.move_character(caller(request), body.character, id, key_of(request))
    return character_json(request, played.seat, str(body.character))


@router.post("campaigns/{id}/actions")
def act_at_table(
    request: HttpRequest,
    id: UUID,
    action: Body[AnyAction],
    characters: list[UUID] = Query([], max_length=200),  # type: ignore[type-arg]  # noqa: B008
) -> Json:
    """An action of the table or, with `characters`, one action for each of them."""
    user, key = caller(request), key_of(request)
    played = play.act(user, action.root, campaign=id, characters=characters, key=key)
    return {"event": event_json(played.entry), "campaign": campaign_json(request, played.seat)}


@router.get("campaigns/{id}/events")
def list_log(request: HttpRequest, id: UUID, before: Cursor | None = None) -> list[Json]:
    """The log, latest first. `before` is the last `cursor` of the page before."""
    return [event_json(each) for each in log(access.seat_at(caller(request), id), before=before)]


@router.post("campaigns/{id}/fights", response={201: Json})
def start_fight(request: HttpRequest, id: UUID, body: StartFight) -> Status[Json]:
    """Start a fight with the whole party."""
    seat = play.act(caller(request), body, campaign=id, key=key_of(request)).seat
    return Status(201, fight_json(seat, seat.game.open_fight()))


@router.get("fights/{id}")
def get_fight(request: HttpRequest, id: UUID) -> Json:
    """A fight that is going on. One that has ended is in the log."""
    seat = access.seat_at_fight(caller(request), id)
    return fight_json(seat, seat.game.open_fight())
