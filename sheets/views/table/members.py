"""The people at a table."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from rules.engine.refusals import Invalid
from sheets import live, play
from sheets.access import Seat
from sheets.links import link_to
from sheets.models import Character, Membership, ReturnLink, User
from sheets.models.links import RETURN_DAYS
from sheets.models.prepared import prepared
from sheets.play import key_of, seating
from sheets.views.pages import go, page, redraw, user_of, writes
from sheets.views.table.frame import open_seat


@dataclass(frozen=True)
class Member:
    id: UUID
    name: str
    is_gm: bool
    is_guest: bool
    connected: bool


@prepared
def _seated(campaign: UUID) -> QuerySet[Any]:
    users = User.objects.filter(memberships__campaign=campaign).only("name", "password")
    return users.annotate(role=F("memberships__role")).order_by("memberships__pk")


def members_of(seat: Seat) -> dict[UUID, Member]:
    connected = live.connected(seat.campaign.pk)
    return {
        user.pk: Member(
            user.pk, user.name, user.role == Membership.Role.GM, user.is_guest, user.pk in connected
        )
        for user in _seated(seat.campaign.pk)
    }


def bringable(seat: Seat) -> list[Any]:
    """The viewer's characters that they could bring."""
    mine = Character.objects.filter(
        owner=seat.user, leader=None, deleted=None, campaign__deleted=None, standing="active"
    )
    away = mine.exclude(campaign=seat.campaign).order_by("-created")
    return list(away.values("id", "name", "level", "campaign__name", "campaign__private"))


@login_required
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    context = {
        "campaign": seat.campaign,
        "link": link_to(request, "join", seat.campaign.invitation),
    }
    return render(request, "table/panels/invite.html", context)


@writes
def renew_invitation(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    play.change(user_of(request), campaign_id, seating.renew_invitation, key=key_of(request))
    return redraw(request, "The old invitation no longer works.")


@writes
def set_role(request: HttpRequest, campaign_id: UUID, user_id: UUID) -> HttpResponse:
    gm = request.POST.get("role") == Membership.Role.GM
    seating.set_role(user_of(request), campaign_id, user_id, gm=gm, key=key_of(request))
    return redraw(request, f"They are now a {'GM' if gm else 'player'}.")


@writes
def remove(request: HttpRequest, campaign_id: UUID, user_id: UUID) -> HttpResponse:
    seating.remove(user_of(request), campaign_id, user_id, key_of(request))
    if user_id == request.user.pk:
        return go(reverse("home"))
    return redraw(request, "Removed. The invitation is renewed, so the old link is of no use.")


@never_cache
@login_required
def return_link(request: HttpRequest, campaign_id: UUID, user_id: UUID) -> HttpResponse:
    seat, link = open_seat(request, campaign_id, gm_only=True), None
    membership = seating.member(seat, user_id)
    if request.method == "POST" and membership.user.is_guest:
        link = link_to(request, "come_back", ReturnLink.issue(membership))
    context = {"campaign": seat.campaign, "member": membership.user, "days": RETURN_DAYS}
    return page(request, "table/joining/return_link.html", context | {"link": link})


@writes
def bring(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    open_seat(request, campaign_id)
    try:
        character = UUID(request.POST.get("character", ""))
    except ValueError:
        raise Invalid("Choose one of your characters.") from None
    play.move_character(user_of(request), character, campaign_id, key_of(request))
    return go(reverse("sheet", args=[character]))
