"""Forecasts, and what the GM has prepared. Players see only their map."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Body, Router
from pydantic import Field, RootModel

from rules.engine.actions.fights import Foes
from rules.engine.refusals import Invalid
from rules.forecast.fights import Matchup
from rules.forecast.settings import Settings
from rules.forecast.tally import Estimate, Forecast
from rules.forecast.workers import Busy, workers
from rules.preparing import balance_of
from sheets import access, limits
from sheets.api.frame import api, caller
from sheets.api.shapes import Json, event_json
from sheets.atlas import Atlas, known_scenarios
from sheets.play import key_of, preparing
from sheets.play.preparing.base import Edit
from sheets.transfer.preparations import export_encounter, export_scenario

router = Router(tags=["preparing"])

if TYPE_CHECKING:
    EveryEdit = Edit
else:
    EveryEdit = Annotated[reduce(or_, preparing.EDITS.values()), Field(discriminator="action")]


class AnyEdit(RootModel[EveryEdit]):
    """One change; `action` says which."""


class ForecastRequest(Settings):
    """Give `enemies`, or the id of a saved `encounter`."""

    enemies: Foes | None = None
    encounter: UUID | None = None


@api.exception_handler(Busy)
def busy(request: HttpRequest, refusal: Busy) -> HttpResponse:
    response = api.create_response(request, {"detail": str(refusal)}, status=429)
    response["Retry-After"] = "2"
    return response


def _range(estimate: Estimate) -> list[float]:
    return [estimate.low, estimate.high]


@router.post("campaigns/{id}/forecast")
@limits.rate_limited(limits.FORECASTS)
def forecast(request: HttpRequest, id: UUID, body: ForecastRequest) -> Json:
    """Play the encounter `fights` times. `ranges` holds each figure's 95% interval."""
    seat = access.seat_at(caller(request), id)
    seat.require_gm()
    if bool(body.enemies) == bool(body.encounter):
        raise Invalid("Give either enemies or an encounter.", "enemies")
    foes = body.enemies or get_object_or_404(seat.campaign.encounters, pk=body.encounter).foes
    matchup = Matchup.of(seat.game, foes, rested=body.rested)
    result = Forecast(matchup.game.party, workers.play_all(matchup, body.seed, body.fights))
    balance = balance_of(seat.game, matchup.foes)
    figures = {name: result.chance(name) for name in ("win", "knockout", "wipe", "death")}
    figures |= {"rounds": result.mean("rounds")}
    figures |= {f"{name}_spent": result.mean(name) for name in ("hp", "sp", "items")}
    if matchup.countdown:
        figures["in_time"] = result.chance("in time")
    return {
        "party_power": balance.party,
        "enemy_power": balance.enemies,
        "balance": balance.verdict,
        "fights": result.fights,
        "seed": body.seed,
        **{name: estimate.value for name, estimate in figures.items()},
        "ranges": {name: _range(estimate) for name, estimate in figures.items()},
        "at_risk": [
            {"id": who.id, "name": who.name, "knockout": falls.value, "range": _range(falls)}
            for who, falls in result.risks
        ],
    }


@router.get("campaigns/{id}/encounters")
def list_encounters(request: HttpRequest, id: UUID) -> list[Json]:
    rows = access.gm_seat_at(caller(request), id).campaign.encounters.all()
    return [{"id": row.pk, **export_encounter(row).model_dump(mode="json")} for row in rows]


@router.get("campaigns/{id}/scenarios")
def list_scenarios(request: HttpRequest, id: UUID) -> list[Json]:
    scenarios = access.gm_seat_at(caller(request), id).campaign.scenarios
    rows = scenarios.prefetch_related("areas", "passages")
    return [{"id": row.pk, **export_scenario(row).model_dump(mode="json")} for row in rows]


@router.post("campaigns/{id}/preparations")
def edit_preparations(request: HttpRequest, id: UUID, change: Body[AnyEdit]) -> Json:
    """Change a scenario or an encounter, move the party, or start a saved fight.

    `id` names the scenario, area or encounter that was made; `event`, what happened in the game.
    """
    _, news, new_id = preparing.edit(caller(request), id, change.root, key_of(request))
    return {"id": new_id if change.root.makes else None, "event": news and event_json(news.entry)}


@router.get("campaigns/{id}/map")
def get_map(request: HttpRequest, id: UUID) -> Json:
    """What the party has discovered of the scenario that it is in, or was in last."""
    seat = access.seat_at(caller(request), id)
    table = seat.game.table
    if not (known := known_scenarios(seat.campaign, table)):
        return {"name": None, "goal": None, "here": None, "areas": [], "passages": []}
    atlas = Atlas.of(known[0]).discovered(table.explored)
    return {
        "name": atlas.scenario.name,
        "goal": atlas.scenario.goal,
        "here": table.place and table.place.id,
        "areas": [
            {"id": key, "name": area.name, "description": area.description}
            for key, area in atlas.areas.items()
        ],
        "passages": [[each.start_id, each.end_id] for each in atlas.passages],
    }
