"""A scenario's map: the GM's, with everything on it, and the players'."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from rules.preparing import describe_goods
from sheets.atlas import Atlas, known_scenarios, scenario_in_play
from sheets.models import Area
from sheets.views.preparing.desk import summaries
from sheets.views.table.frame import open_seat, table_page


def _area(atlas: Atlas, *wanted: str | None) -> Area | None:
    """The first of these that is on the map, or else its first area."""
    found = (atlas.find(key) for key in wanted if key)
    return next(filter(None, (*found, *atlas.areas.values())), None)


@login_required
def scenario(request: HttpRequest, campaign_id: UUID, scenario_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    atlas = Atlas.of(get_object_or_404(seat.campaign.scenarios, pk=scenario_id))
    place = seat.game.table.place
    area = _area(atlas, request.GET.get("area"), place.id if place else None)
    encounters = seat.campaign.encounters
    placed = list(encounters.filter(area__scenario=atlas.scenario))
    context = {
        "atlas": atlas,
        "area": area,
        "guarded": {each.area_id for each in placed if not each.fought},
        "encounters": summaries(seat, [e for e in placed if area and e.area_id == area.pk]),
        "loose": encounters.filter(area=None).values_list("id", "name"),
        "describe_goods": describe_goods,
    }
    return table_page(request, seat, "preparing/scenario.html", context)


@login_required
def moves_panel(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    place = seat.game.table.place
    context: dict[str, object] = {"campaign": seat.campaign, "game": seat.game}
    if in_play := scenario_in_play(seat.campaign, place):
        atlas = Atlas.of(in_play)
        here = atlas.find(place.id) if place else None
        context |= {"atlas": atlas, "here": here, "near": atlas.neighbours(here) if here else []}
    return render(request, "preparing/panels/moves.html", context)


@login_required
def discovered(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The same for everyone, so that the GM can check what the players know."""
    seat = open_seat(request, campaign_id)
    table = seat.game.table
    known = known_scenarios(seat.campaign, table)
    asked = [each for each in known if str(each.pk) == request.GET.get("scenario")]
    context: dict[str, object] = {"scenarios": known}
    if known:
        atlas = Atlas.of((asked or known)[0]).discovered(table.explored)
        area = _area(atlas, request.GET.get("area"), table.place.id if table.place else None)
        context |= {"atlas": atlas, "area": area}
    return table_page(request, seat, "preparing/discovered.html", context)
