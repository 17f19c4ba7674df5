"""Picking a sample custom skill, or writing one."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from rules.engine.actions import parse_action
from sheets import play
from sheets.forms.homebrew.entries import entry_from, values_of
from sheets.forms.homebrew.layouts import SKILL
from sheets.play import key_of
from sheets.views.pages import go, page, user_of, writes
from sheets.views.sheet.frame import open_own_sheet, open_sheet, sheet_panel


@login_required
def samples(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return sheet_panel(request, open_sheet(request, character_id), "growth/samples.html")


@login_required
def write(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Not a live page: a redraw would take away the effects that are being added."""
    sheet = open_own_sheet(request, character_id)
    old = sheet.character.custom_skills.get(request.GET.get("skill", ""))
    values = values_of(old)[1] if old else SKILL.blank
    context = {"sheet": sheet, "layout": SKILL, "values": values, "old": old}
    return page(request, "growth/write_skill.html", context)


@writes
def save(request: HttpRequest, character_id: UUID) -> HttpResponse:
    open_own_sheet(request, character_id)
    skill, replaces = entry_from(SKILL, request.POST), request.POST.get("replaces") or None
    action = parse_action({"action": "add_custom_skill", "skill": skill, "replaces": replaces})
    played = play.act(user_of(request), action, character=character_id, key=key_of(request))
    messages.success(request, played.entry.facts[0].text)
    return go(reverse("crystals", args=[character_id]) + "#skills")
