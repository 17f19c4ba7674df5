"""Signing up, in and out, and the account page.

Passwords and tokens travel in plain forms: the outbox would keep them in the browser's storage.
"""

from uuid import UUID

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LogoutView
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from sheets import limits
from sheets.forms.accounts import (
    NAME_TAKEN,
    ChangePasswordForm,
    ProfileForm,
    SignInForm,
    SignUpForm,
    TokenForm,
)
from sheets.models import ApiToken, User
from sheets.views.pages import page, redraw, refuse_form, user_of, writes


def onward(request: HttpRequest) -> str:
    """The page that the visitor was heading for, if it is one of ours."""
    wanted = request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if ours else settings.LOGIN_REDIRECT_URL


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request)
    if form.is_valid():
        auth.login(request, form.user)
        return redirect(onward(request))
    context = {"form": form, "next": onward(request), "sign_up_open": settings.SIGN_UP_OPEN}
    status = 429 if form.has_error(NON_FIELD_ERRORS, "too_often") else 200
    return page(request, "accounts/sign_in.html", context, status=status)


def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("password" if user_of(request).is_guest else onward(request))
    if not settings.SIGN_UP_OPEN:
        return page(request, "accounts/closed.html", status=403)
    form = SignUpForm(request)
    if form.is_valid():
        limits.SIGN_UPS.spend(limits.address(request))
        user = User(name=form.cleaned_data["username"])
        if save_sign_in(user, form):
            auth.login(request, user)
            return redirect(onward(request))
    return page(request, "accounts/sign_up.html", {"form": form, "next": onward(request)})


def save_sign_in(user: User, form: SignUpForm | ChangePasswordForm) -> bool:
    user.username = form.cleaned_data.get("username", user.username)
    user.set_password(form.cleaned_data["password"])
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:  # Someone took the name while the password was being hashed.
        form.add_error("username", NAME_TAKEN)
    return form.is_valid()


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    return page(request, "accounts/account.html", {"user": user, "tokens": user.api_tokens.all()})


@writes
def edit_profile(request: HttpRequest) -> HttpResponse:
    form = ProfileForm(request)
    if not form.is_valid():
        return refuse_form(form)
    user = user_of(request)
    user.name, user.real_dice = form.cleaned_data["name"], form.cleaned_data["real_dice"]
    user.save(update_fields=["name", "real_dice"])
    return redraw(request, "Saved.")


@login_required
def set_password(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    guest = user.is_guest
    form_type = SignUpForm if guest else ChangePasswordForm
    form = form_type(request, initial={"username": user.username or user.name})
    if form.is_valid() and save_sign_in(user, form):
        auth.update_session_auth_hash(request, user)
        messages.success(request, f"Sign in as “{user.username}” with your new password.")
        return redirect("account")
    return page(request, "accounts/password.html", {"form": form, "guest": guest})


@never_cache
@login_required
def make_token(request: HttpRequest) -> HttpResponse:
    user, form, secret = user_of(request), TokenForm(request), None
    if form.is_valid():
        limits.API_TOKENS.check(user.api_tokens.count())
        # This also keeps a reload from making a second token.
        if user.api_tokens.filter(label=form.cleaned_data["label"]).exists():
            form.add_error("label", "You already have a token of that name.")
        else:
            secret = ApiToken.issue(user, form.cleaned_data["label"])
    return page(request, "accounts/token.html", {"form": form, "secret": secret})


@writes
def revoke_token(request: HttpRequest, token_id: UUID) -> HttpResponse:
    user_of(request).api_tokens.filter(pk=token_id).delete()
    return redraw(request, "That token no longer works.")


urlpatterns = [
    path("login/", sign_in, name="login"),
    path("signup/", sign_up, name="signup"),
    path("logout/", LogoutView.as_view(http_method_names=["post"]), name="logout"),
    path("account/", account, name="account"),
    path("account/profile/", edit_profile, name="edit_profile"),
    path("account/password/", set_password, name="password"),
    path("account/tokens/new/", make_token, name="make_token"),
    path("account/tokens/<uuid:token_id>/revoke/", revoke_token, name="revoke_token"),
]
