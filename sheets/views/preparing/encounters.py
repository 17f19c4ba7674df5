"""The encounter builder."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from rules import preparing
from rules.compendium import bestiary, habitats
from rules.describe import BOSS_NAMES
from rules.engine import power
from rules.engine.refusals import Refusal
from rules.forecast.fights import Matchup
from rules.forecast.settings import ASSUMPTIONS, Settings
from rules.suggestions import suggest
from sheets.access import Seat
from sheets.forms.compendium import MonsterFilter
from sheets.models import Area, Encounter
from sheets.views.table.frame import open_seat, table_page

MATCHES = 8


def open_encounter(
    request: HttpRequest, campaign_id: UUID, encounter_id: UUID
) -> tuple[Seat, Encounter]:
    seat = open_seat(request, campaign_id, gm_only=True)
    return seat, get_object_or_404(seat.campaign.encounters, pk=encounter_id)


def _context(seat: Seat, encounter: Encounter) -> dict[str, Any]:
    return {
        "campaign": seat.campaign,
        "catalog": seat.campaign.catalog,
        "encounter": encounter,
        "preparing": preparing,
        "power": power,
        "boss_names": BOSS_NAMES,
    }


def _matches(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    found = MonsterFilter(request.GET).pick(bestiary(seat.campaign.catalog))
    return {"matches": found[:MATCHES], "more": max(0, len(found) - MATCHES)}


@login_required
def encounter(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    seat, row = open_encounter(request, campaign_id, encounter_id)
    catalog, foes = seat.campaign.catalog, row.foes
    areas = Area.objects.filter(scenario__campaign=seat.campaign)
    context = _context(seat, row) | _matches(request, seat)
    context |= {
        "foes": foes,
        "balance": preparing.balance_of(seat.game, foes),
        "habitats": [(each, each) for each in habitats(catalog)],
        "areas": areas.order_by("-scenario__position", "position").values_list(
            "id", "name", "scenario", "scenario__name"
        ),
        "settings": Settings(),
        "assumptions": ASSUMPTIONS,
    }
    try:
        context["fingerprint"] = Matchup.of(seat.game, foes).fingerprint
    except Refusal as refusal:
        context["why_no_forecast"] = str(refusal)
    return table_page(request, seat, "preparing/encounter.html", context)


@login_required
def monsters(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    seat, row = open_encounter(request, campaign_id, encounter_id)
    return render(request, "preparing/monsters.html", _context(seat, row) | _matches(request, seat))


@login_required
def suggestions(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    seat, row = open_encounter(request, campaign_id, encounter_id)
    draw = request.GET.get("draw", "")
    seed = int(draw) if draw.isdecimal() and len(draw) < 9 else 0
    habitat, party = request.GET.get("habitat", ""), power.party_power(seat.game)
    known = seat.campaign.catalog.monsters.values()
    context = {"groups": suggest(known, habitat, party, seed), "draw": seed, "party": party}
    return render(request, "preparing/suggestions.html", _context(seat, row) | context)


def _foe_context(seat: Seat, row: Encounter, place: int) -> dict[str, Any]:
    if place >= len(foes := row.foes):
        raise Http404
    foe = foes[place]
    return _context(seat, row) | {
        "foe": foe,
        "place": place,
        "monster": preparing.monster_of(seat.campaign.catalog, foe),
        "this": {"encounter": row.pk, "foe": place, "slug": preparing.slug_of_foe(foe)},
    }


@login_required
def foe_panel(
    request: HttpRequest, campaign_id: UUID, encounter_id: UUID, place: int
) -> HttpResponse:
    seat, row = open_encounter(request, campaign_id, encounter_id)
    return render(request, "preparing/panels/foe.html", _foe_context(seat, row, place))


@login_required
def boss_panel(
    request: HttpRequest, campaign_id: UUID, encounter_id: UUID, place: int
) -> HttpResponse:
    seat, row = open_encounter(request, campaign_id, encounter_id)
    context = _foe_context(seat, row, place) | {
        "big_bad_power": power.big_bad_power(seat.game),
        "bestiary": bestiary(seat.campaign.catalog),
    }
    return render(request, "preparing/panels/boss.html", context)
