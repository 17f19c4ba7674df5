"""The tab of a character's allies."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path

from rules.engine.actions import parse_action
from rules.engine.actions.allies import Recruit
from sheets import play
from sheets.forms.actions import nested
from sheets.play import key_of
from sheets.views.acting import show
from sheets.views.pages import user_of, writes
from sheets.views.sheet.frame import open_sheet, sheet_page, sheet_panel


@login_required
def allies(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    if sheet.character.is_ally:
        raise Http404
    led = sorted(sheet.game.allies_of(sheet.character), key=lambda each: each.standing != "active")
    return sheet_page(request, sheet, "allies/allies.html", {"allies": led})


@login_required
def recruit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _enlist(request, character_id)
    return sheet_panel(request, open_sheet(request, character_id), "allies/recruit.html")


@writes
def _enlist(request: HttpRequest, character_id: UUID) -> HttpResponse:
    fields = nested(Recruit, request.POST) | {"action": "recruit"}
    if "weapon.name" in request.POST and not request.POST["weapon.name"]:
        del fields["weapon"]
    action, key = parse_action(fields), key_of(request)
    return show(request, play.act(user_of(request), action, character=character_id, key=key))


urlpatterns = [
    path("characters/<uuid:character_id>/allies/", allies, name="allies"),
    path("characters/<uuid:character_id>/allies/recruit/", recruit, name="recruit"),
]
