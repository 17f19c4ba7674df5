"""Deleting and restoring, and closing an account."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse

from rules.engine.refusals import Invalid
from sheets.forms.accounts import check_password
from sheets.play import trash
from sheets.views.pages import go, page, user_of, writes


@login_required
def show_trash(request: HttpRequest) -> HttpResponse:
    context = {"deleted": trash.trash_of(user_of(request)), "kept_for": trash.KEPT_FOR}
    return page(request, "files/trash.html", context)


@writes
def delete_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    trash.delete_character(user_of(request), character_id)
    return go(reverse("trash"))


@writes
def delete_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    trash.delete_campaign(user_of(request), campaign_id)
    return go(reverse("trash"))


@writes
def restore(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    messages.success(request, trash.restore(user_of(request), campaign_id).entry.facts[0].text)
    return go(reverse("home"))


@writes
def close_account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    try:
        password = request.POST.get("password", "")
        known = user.is_guest or check_password(request, user.username or "", password)
    except ValidationError as error:
        raise Invalid(error.messages[0], "password") from error
    if not known:
        raise Invalid("That is not your password.", "password")
    trash.close_account(user)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return go(reverse("home"))


urlpatterns = [
    path("characters/<uuid:character_id>/delete/", delete_character, name="delete_character"),
    path("campaigns/<uuid:campaign_id>/delete/", delete_campaign, name="delete_campaign"),
    path("trash/", show_trash, name="trash"),
    path("trash/<uuid:campaign_id>/restore/", restore, name="restore"),
    path("account/close/", close_account, name="close_account"),
]
