"""Founding a campaign, and its settings."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from rules.engine.table import HouseRules
from sheets import play
from sheets.links import link_to, share_link
from sheets.play import key_of, roster
from sheets.views.pages import go, page, redraw, user_of, writes
from sheets.views.table.frame import open_seat, table_page
from sheets.views.table.members import bringable, members_of


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    return _found(request) if request.method == "POST" else page(request, "table/new.html")


@writes
def _found(request: HttpRequest) -> HttpResponse:
    played = play.create_campaign(user_of(request), request.POST.get("name", ""), key_of(request))
    return go(reverse("campaign", args=[played.seat.campaign.pk]))


@login_required
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id)
    context: dict[str, object] = {
        "members": members_of(seat),
        "house_rules": {name: field.title for name, field in HouseRules.model_fields.items()},
    }
    if seat.is_gm:
        context["invitation"] = link_to(request, "join", seat.campaign.invitation)
        context["elsewhere"] = bringable(seat)
        context["display"] = share_link(request, seat)
    return table_page(request, seat, "table/settings.html", context)


@writes
def rename(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    roster.rename(user_of(request), campaign_id, request.POST.get("name", ""), key_of(request))
    return redraw(request, "Saved.")
