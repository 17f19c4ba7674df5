"""The panel in which a weapon, a skill or an item is aimed and used, in a fight or outside one."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rules.describe import describe, describe_weapon
from rules.engine.actions.combat import Using
from rules.engine.offers import offer
from rules.engine.refusals import Refusal
from sheets.forms.actions import action_from
from sheets.views.sheet.frame import open_sheet

_NAMING = {"action", "weapon", "skill", "item"}


@login_required
def use(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The query is the action so far; the panel fetches itself again after every choice."""
    sheet = open_sheet(request, character_id)
    try:
        action = action_from(request.GET)
    except Refusal as refusal:
        raise Http404 from refusal
    if not (sheet.can_edit and isinstance(action, Using)):
        raise Http404
    try:
        made = offer(sheet.game, sheet.character, action, aimed="targets" in request.GET)
    except Refusal as refusal:
        return render(request, "fight/panels/unusable.html", {"why": refusal})
    aim, _, power, weapon = made.means
    context = {
        "sheet": sheet,
        "offer": made,
        "fixed": aim.model_dump(include=_NAMING),
        "about": describe_weapon(weapon) if weapon else describe(power),
    }
    return render(request, "fight/panels/use.html", context)
