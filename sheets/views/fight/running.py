"""A fight from the GM's side."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.engine.actions.fights import spoils
from sheets.play.history import latest_exchanges
from sheets.views.fight.lineup import picking
from sheets.views.pages import just_played
from sheets.views.table.frame import open_seat, table_page

LATEST = 4


@login_required
def fight(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    if (played := just_played(request)) and played.event.action == "end_fight":
        return redirect("campaign", campaign_id)
    context = {"events": latest_exchanges(seat, LATEST)}
    if seat.game.fight:
        return table_page(request, seat, "fight/run.html", context)
    return table_page(request, seat, "fight/start.html", context | picking(seat, request.GET))


@login_required
def enemy(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    enemies = seat.game.fight.enemies if seat.game.fight else {}
    found = enemies.get(request.GET.get("id", ""))
    if found is None:
        return render(request, "fight/panels/unusable.html", {"why": "That enemy has left."})
    return render(request, "fight/panels/enemy.html", {"seat": seat, "enemy": found})


@login_required
def ending(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    if seat.game.fight is None:
        return render(request, "fight/panels/unusable.html", {"why": "The fight is over."})
    pieces, bux = spoils(seat.game.fight)
    return render(request, "fight/panels/end.html", {"seat": seat, "pieces": pieces, "bux": bux})
