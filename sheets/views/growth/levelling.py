"""The panel of the six level-up options."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from rules.engine.actions.levelling import why_not_level_up
from rules.engine.crystals import free_slot
from rules.engine.growth import Offers
from sheets.views.sheet.frame import open_sheet, sheet_panel


@login_required
def level_up(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    game, character = sheet.game, sheet.character
    waive = sheet.is_gm and "waive" in request.GET
    why_not = why_not_level_up(game, character, waive=waive)
    return sheet_panel(
        request,
        sheet,
        "growth/level_up.html",
        offers=None if why_not else Offers(game, character, waive=waive),
        why_not=why_not,
        waive=waive,
        must_swap=free_slot(character) is None,
    )
