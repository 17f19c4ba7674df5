"""The front page, and a signed-in user's characters and campaigns."""

from collections import defaultdict
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from rules.book import book
from sheets import demo, limits
from sheets.demo import visitors
from sheets.models import Crystal, User
from sheets.views.pages import page, user_of


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        front = {"classes": book().classes, "sign_up_open": settings.SIGN_UP_OPEN}
        return page(request, "home/front.html", front)
    user = user_of(request)
    context = {
        "characters": _characters(user),
        "seats": _seats(user),
        "sample_kept_for": visitors.KEPT_FOR
        if user.is_guest and user.name == visitors.NAME
        else None,
    }
    return page(request, "home/mine.html", context)


def _characters(user: User) -> list[dict[str, Any]]:
    classes = defaultdict(list)
    for crystal in (
        Crystal.objects.filter(character__owner=user).exclude(slot=None).order_by("slot")
    ):
        classes[crystal.character_id].append(crystal.taught_by)
    mine = user.characters.filter(leader=None, deleted=None, campaign__deleted=None)
    rows = mine.order_by("-created").values(
        *("id", "name", "level", "standing", "hp", "max_hp", "sp", "max_sp"),
        *("campaign__name", "campaign__private"),
    )
    return [{**row, "classes": classes[row["id"]]} for row in rows]


def _seats(user: User) -> list[dict[str, Any]]:
    playing = Q(
        campaign__characters__leader=None,
        campaign__characters__deleted=None,
        campaign__characters__standing="active",
    )
    seats = user.memberships.filter(campaign__private=False, campaign__deleted=None)
    counted = seats.values("role", "campaign_id", "campaign__name").annotate(
        party=Count("campaign__characters", filter=playing)
    )
    return [dict(seat) for seat in counted.order_by("-campaign__created")]


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    """A private copy of the sample party. A visitor gets it as a guest, with no account."""
    if not (request.user.is_authenticated or settings.SIGN_UP_OPEN):
        return redirect("signup")
    limits.SIGN_UPS.spend(limits.address(request))
    if not request.user.is_authenticated:
        auth.login(request, User.objects.create_guest(visitors.NAME))
    campaign = demo.sample_party(user_of(request))
    messages.info(request, "This party is yours to play with, as its GM. Tap a name for its sheet.")
    return redirect("campaign", campaign.pk)


urlpatterns = [path("", home, name="home"), path("sample/", sample, name="sample")]
