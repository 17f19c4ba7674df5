"""Everything that the GM has prepared, and the one view that changes it."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Case, Count, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.engine.power import Balance, enemy_power, party_power
from rules.preparing import monsters_of, roll_call
from sheets.access import Seat
from sheets.atlas import area_at
from sheets.forms.preparing import edit_from
from sheets.models import Encounter
from sheets.play import key_of, preparing
from sheets.play.preparing.encounters import AddEncounter, CopyEncounter, StartEncounter
from sheets.play.preparing.scenarios import AddArea, AddScenario
from sheets.views.acting import show
from sheets.views.pages import go, page_of, redraw, user_of, writes
from sheets.views.table.frame import open_seat, table_page

PAGE = 20


class Summary(NamedTuple):
    encounter: Encounter
    enemies: str
    balance: Balance


def summaries(seat: Seat, encounters: Iterable[Encounter]) -> list[Summary]:
    catalog, party = seat.campaign.catalog, party_power(seat.game)
    found = []
    for encounter in encounters:
        foes = encounter.foes
        balance = Balance(party, enemy_power(monsters_of(catalog, foes)))
        found.append(Summary(encounter, roll_call(catalog, foes), balance))
    return found


@login_required
def prepare(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    scenarios = seat.campaign.scenarios.annotate(size=Count("areas")).defer("notes")
    encounters = seat.campaign.encounters.select_related("area").order_by("fought", "-position")
    shown = page_of(request, encounters, PAGE)
    context = {
        "scenarios": scenarios.order_by("ended", "-position"),
        "encounters": summaries(seat, shown),
        "paging": shown,
    }
    return table_page(request, seat, "preparing/index.html", context)


@login_required
def fights_panel(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Those in the party's area come first, then those still to be fought."""
    seat = open_seat(request, campaign_id, gm_only=True)
    place = seat.game.table.place
    here = Case(When(area__in=area_at(place), then=0), default=1)
    ready = seat.campaign.encounters.exclude(lineup=[]).select_related("area")
    encounters = summaries(seat, ready.order_by(here, "fought", "-position")[:PAGE])
    context = {"campaign": seat.campaign, "game": seat.game, "encounters": encounters}
    return render(request, "preparing/panels/fights.html", context)


@writes
def edit(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    open_seat(request, campaign_id, gm_only=True)
    wanted = edit_from(request.POST)
    played, news, new_id = preparing.edit(user_of(request), campaign_id, wanted, key_of(request))
    match wanted:
        case AddEncounter() | CopyEncounter():
            return go(reverse("encounter", args=[campaign_id, new_id]))
        case AddScenario():
            return go(reverse("scenario", args=[campaign_id, new_id]))
        case AddArea():
            return go(f"{reverse('scenario', args=[campaign_id, wanted.scenario])}?area={new_id}")
        case StartEncounter():
            return go(reverse("fight", args=[campaign_id]))
    if wanted.action in ("delete_encounter", "delete_scenario"):
        if news:
            messages.success(request, f"{news.entry.facts[0].text} Undo in the log brings it back.")
        return go(reverse("prepare", args=[campaign_id]))
    if news:
        news.seat = played.seat
        return show(request, news)
    return redraw(request, played=played)
