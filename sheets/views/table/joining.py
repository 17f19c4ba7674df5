"""The ways in without a password: an invitation, a personal link and a return link.

Opening a link changes nothing, since chat programs open links too.
"""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache

from sheets import access, limits, play
from sheets.forms.table import GuestForm
from sheets.links import link_to
from sheets.models import Membership, PersonalLink, ReturnLink, User
from sheets.play import seating
from sheets.views.pages import page, user_of


def _expired(request: HttpRequest) -> HttpResponse:
    return page(request, "table/joining/expired.html", status=404)


def _guest(request: HttpRequest, name: str, real_dice: bool) -> User:
    """A double tap makes one guest: the id comes from the CSRF secret, which signing in renews."""
    get_token(request)
    seed = f"{request.META['CSRF_COOKIE']} {request.path} {name}"
    guest_id = UUID(bytes=salted_hmac("guest", seed, algorithm="sha256").digest()[:16], version=4)
    unusable = make_password(None)
    guest, _ = User.objects.get_or_create(
        pk=guest_id, defaults={"name": name, "password": unusable, "real_dice": real_dice}
    )
    return guest if guest.is_guest else User.objects.create_guest(name)


def _sit_down(
    request: HttpRequest,
    token: str,
    campaign_id: UUID,
    take_seat: Callable[[User, str], object],
    new_guest: Callable[[], User],
) -> HttpResponse:
    """Seat whoever is signed in, or else a new guest, who is kept only if the seat is given."""
    limits.JOINS.spend(limits.address(request))
    with transaction.atomic():
        user = user_of(request) if request.user.is_authenticated else new_guest()
        take_seat(user, token)
    if user != request.user:
        auth.login(request, user)
    return redirect("campaign", campaign_id)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = access.invited_to(token)
    if campaign is None:
        return _expired(request)
    user = request.user if isinstance(request.user, User) else None
    if user and campaign.memberships.filter(user=user).exists():
        return redirect("campaign", campaign.pk)
    form = GuestForm(request)
    if request.method == "POST" and (user or form.is_valid()):
        return _sit_down(
            request, token, campaign.pk, play.join, lambda: _guest(request, **form.cleaned_data)
        )
    return page(request, "table/joining/join.html", {"campaign": campaign, "form": form})


@never_cache
def come_back(request: HttpRequest, token: str) -> HttpResponse:
    waiting = ReturnLink.membership_for(token)
    if waiting is None:
        return _expired(request)
    user = request.user if isinstance(request.user, User) else None
    is_gm = (
        user and waiting.campaign.memberships.filter(user=user, role=Membership.Role.GM).exists()
    )
    if request.method == "POST" and not is_gm:
        new_guest = partial(User.objects.create_guest, waiting.user.name)
        return _sit_down(request, token, waiting.campaign_id, seating.take_seat, new_guest)
    return page(request, "table/joining/come_back.html", {"waiting": waiting, "is_gm": is_gm})


@never_cache
def enter(request: HttpRequest, token: str) -> HttpResponse:
    owner = PersonalLink.user_for(token)
    if owner is None:
        return _expired(request)
    if request.method == "POST":
        auth.login(request, owner)
    if request.user == owner:
        return redirect("home")
    return page(request, "table/joining/enter.html", {"owner": owner})


@never_cache
@login_required
def personal_link(request: HttpRequest) -> HttpResponse:
    user, link = user_of(request), None
    mine = PersonalLink.objects.filter(user=user)
    if "revoke" in request.POST:
        mine.delete()
    elif request.method == "POST" and user.is_guest:
        link = link_to(request, "enter", PersonalLink.issue(user))
    return page(request, "table/joining/personal.html", {"link": link, "has_one": mine.exists()})
