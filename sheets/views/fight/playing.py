"""A fight from one character's side."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.engine.actions.combat import Attack
from rules.engine.health import why_not_able
from rules.engine.offers import offer
from rules.engine.options import options
from rules.engine.repertoire import CUSTOM
from rules.engine.terms import SKILL_AGAINST
from rules.engine.turns import why_no_assist, why_no_combat_action
from sheets.play.history import latest_exchanges, log
from sheets.views.pages import REDRAW
from sheets.views.sheet.frame import Sheet, open_own_sheet, open_sheet, sheet_page

LATEST = 3


def _menu(sheet: Sheet) -> dict[str, Any]:
    game, character = sheet.game, sheet.character
    if not (sheet.can_edit and game.fight and character.is_up):
        return {"unable": why_not_able(character)}
    return {
        "options": options(game, character),
        "no_action": why_no_combat_action(game, character),
        "no_assist": why_no_assist(game, character),
    }


def _back_to_the_sheet(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """A live page that is redirected loads itself again, and is told of the spoils only then."""
    if REDRAW not in request.META:
        for entry in log(sheet.seat, limit=1):
            if entry.action == "end_fight":
                messages.success(request, " ".join(fact.text for fact in entry.facts))
    return redirect("sheet", sheet.character.leader or sheet.character.id)


@login_required
def tab(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    if not sheet.game.fight:
        return _back_to_the_sheet(request, sheet)
    context = {"events": latest_exchanges(sheet.seat, LATEST), **_menu(sheet)}
    return sheet_page(request, sheet, "fight/tab.html", context)


@login_required
def commands(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The same menu as a panel, with which the GM acts for a player."""
    sheet = open_own_sheet(request, character_id)
    return render(request, "fight/panels/commands.html", {"sheet": sheet, **_menu(sheet)})


@login_required
def approach(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Any skill as the combat action: on the enemy that the query names, or on none."""
    sheet = open_own_sheet(request, character_id)
    present = sheet.game.fight.present if sheet.game.fight else []
    enemy = next((each for each in present if each.id == request.GET.get("enemy")), None)
    types = enemy.form.types if enemy else ()
    shots = offer(sheet.game, sheet.character, Attack()).each
    context = {
        "sheet": sheet,
        "attack": next((shot for shot in shots if shot.target is enemy), None),
        "present": present,
        "enemy": enemy,
        "suggested": {kind: SKILL_AGAINST[kind] for kind in types if kind in SKILL_AGAINST},
        "customs": [
            held
            for held in sheet.repertoire.modifiers
            if held.key.startswith(f"{CUSTOM}/") and held.effect.skills
        ],
    }
    return render(request, "fight/panels/approach.html", context)
