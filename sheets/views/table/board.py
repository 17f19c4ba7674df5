"""The GM's board, and the party as a player sees it."""

from operator import itemgetter
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rules.describe import describe_mark
from rules.engine.actions.recovery import why_no_party_rest
from rules.engine.terms import BASIC_SKILLS, MARK_NAMES
from sheets.access import Seat
from sheets.links import link_to
from sheets.play.history import exchanges, last_roll, log
from sheets.views.sheet.frame import open_sheet, sheet_page
from sheets.views.table.frame import open_seat, table_page
from sheets.views.table.members import bringable, members_of

LATEST = 4
HANDOUTS = 3
CAN_WAIT = ("breakthrough", "catastrophe", "secret_roll")
PANELS = (
    "hp",
    "hit",
    "sp",
    "reward",
    "status",
    "rest",
    "item",
    "ask",
    "secret",
    "dice",
    "edit",
    "keys",
)
_every_skill = itemgetter(*BASIC_SKILLS)


def _party(seat: Seat) -> dict[str, Any]:
    return {
        "heroes": seat.game.heroes,
        "members": members_of(seat),
        "events": exchanges(log(seat, limit=LATEST)),
    }


def _handouts(seat: Seat) -> list[Any]:
    return list(seat.handouts.order_by("-shown").values("id", "title")[:HANDOUTS])


@login_required
def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id)
    if seat.is_gm:
        return table_page(request, seat, "table/board.html", _party(seat) | _board(request, seat))
    context = {
        "mine": [hero.id for hero in seat.game.heroes if seat.owns(hero.id)],
        "handouts": _handouts(seat),
        "elsewhere": bringable(seat),
    }
    return table_page(request, seat, "table/party.html", _party(seat) | context)


def _board(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    heroes = seat.game.heroes
    # Counterattacks have their own place, and what holds up the game comes first.
    newest_first = reversed(seat.game.table.prompts.values())
    prompts = [each for each in newest_first if each.kind != "counterattack"]
    rolls = {hero.id: fact.roll for hero in heroes if (fact := last_roll(seat, hero.id))}
    return {
        # Until the first roll, players are still arriving.
        "invitation": not rolls and link_to(request, "join", seat.campaign.invitation),
        "prompts": sorted(prompts, key=lambda prompt: prompt.kind in CAN_WAIT),
        "last_rolls": rolls,
        "bonuses": tuple((hero.name, _every_skill(hero.skills)) for hero in heroes),
    }


@login_required
def party(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The sheet's tab."""
    sheet = open_sheet(request, character_id)
    seat = sheet.seat
    context = {"seat": seat, "campaign": seat.campaign, "game": seat.game}
    shown = _party(seat) | {"handouts": _handouts(seat)}
    return sheet_page(request, sheet, "table/party_tab.html", context | shown)


@login_required
def panel(request: HttpRequest, campaign_id: UUID, name: str) -> HttpResponse:
    """A panel of the board, for the `characters` named or else for every player character."""
    seat = open_seat(request, campaign_id, gm_only=True)
    game, named = seat.game, request.GET.getlist("characters")
    chosen = [each for each in game.party if each.id in named] if named else seat.game.heroes
    if name not in PANELS or (name == "edit" and not chosen):
        raise Http404
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "game": game,
        "chosen": chosen,
        "bars": {place: why_no_party_rest(game, place) for place in ("town", "field")},
        "describe_mark": describe_mark,
        "mark_names": MARK_NAMES,
    }
    return render(request, f"table/panels/{name}.html", context)
