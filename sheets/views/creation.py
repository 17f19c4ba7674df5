"""Making a character."""

from random import SystemRandom
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse

from rules.book import book
from rules.engine import creation
from rules.engine.content import Catalog
from rules.engine.schema import validated
from rules.engine.table import HouseRules
from rules.engine.terms import BASIC_SKILLS, STATS
from rules.reference import SKILL_TEXTS
from sheets import access, play
from sheets.forms.creation import DraftForm
from sheets.models import Campaign
from sheets.play import key_of
from sheets.views.pages import go, page, user_of, writes


def setting(request: HttpRequest) -> tuple[Campaign | None, Catalog, HouseRules]:
    """The campaign that the character is for, if any, with its classes and house rules."""
    if not request.GET.get("campaign"):
        return None, book(), HouseRules()
    try:
        seat = access.seat_at(user_of(request), UUID(request.GET["campaign"]))
    except ValueError:
        raise Http404 from None
    return seat.campaign, seat.game.catalog, seat.game.rules


@login_required
def create(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _finish(request)
    return page(request, "creation/page.html", _drafting(request))


@login_required
def draft(request: HttpRequest) -> HttpResponse:
    return render(request, "creation/draft.html", _drafting(request))


def _drafting(request: HttpRequest) -> dict[str, object]:
    campaign, catalog, rules = setting(request)
    chosen = catalog.classes.get(request.GET.get("crystal", ""))
    return {
        "campaign": campaign,
        "classes": creation.basic_classes(catalog),
        "chosen": chosen,
        "most_rolled": chosen and creation.most_rolled(chosen),
        "pool_stats": creation.pool_stats(rules),
        "draft": DraftForm(request.GET).draft(rules),
        "skill_texts": SKILL_TEXTS,
    }


@writes
def _finish(request: HttpRequest) -> HttpResponse:
    campaign, catalog, rules = setting(request)
    name = request.POST.get("name", "")
    if "surprise" in request.POST:
        choices = creation.surprise(catalog, SystemRandom()).model_dump()
        choices["name"] = name.strip() or choices["name"]
    else:
        choices = {
            "name": name,
            "crystal": request.POST.get("crystal"),
            "stats": {stat: request.POST.get(stat) for stat in STATS},
            "skills": {skill: request.POST.get(skill, 0) for skill in BASIC_SKILLS},
        }
    blueprint = validated(creation.Blueprint, choices)
    played = play.add_character(
        user_of(request),
        creation.create(catalog, blueprint, rules),
        campaign=campaign.pk if campaign else None,
        on_paper="paper" in request.GET,
        key=key_of(request),
    )
    messages.info(request, "Tap a skill to roll it. Tap HP, SP or bux to change them.")
    return go(reverse("sheet", args=[played.event.actor]))


urlpatterns = [
    path("characters/new/", create, name="create"),
    path("characters/new/draft/", draft, name="draft"),
]
