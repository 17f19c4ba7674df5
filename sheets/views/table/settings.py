"""Founding a campaign, and its settings."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from sheets import play
from sheets.views.pages import go, key_of, page, user_of, writes
from sheets.views.table.frame import open_seat, table_page


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    return _found(request) if request.method == "POST" else page(request, "table/new.html")


@writes
def _found(request: HttpRequest) -> HttpResponse:
    played = play.create_campaign(user_of(request), request.POST.get("name", ""), key_of(request))
    return go(reverse("campaign", args=[played.seat.campaign.pk]))


@login_required
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return table_page(request, open_seat(request, campaign_id), "table/settings.html")
