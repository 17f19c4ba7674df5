"""Signing up and in, and the account page."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.http import HttpRequest

from sheets import limits
from sheets.models import User
from sheets.models.accounts import NAME_LENGTH, check_name, fold

NAME_TAKEN = "Someone already signs in with that name. Choose another."
PASSWORD_LENGTH = 200


def name_field(label: str, hint: str = "", **attrs: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=hint,
        validators=[check_name],
        widget=forms.TextInput({"maxlength": NAME_LENGTH, **attrs}),
    )


def username_field(label: str = "Name", hint: str = "") -> forms.CharField:
    return name_field(label, hint, autocomplete="username", spellcheck="false")


def password_field(label: str, *, new: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=PASSWORD_LENGTH,
        help_text="At least 8 characters." if new else "",
        validators=[password_validation.validate_password] if new else [],
        widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
    )


def check_password(request: HttpRequest, username: str, password: str) -> User | None:
    """Guesses count against the name and the address together, so nobody locks a friend out."""
    guesser = (fold(username), limits.address(request))
    try:
        limits.PASSWORDS.spend(guesser)
        limits.SIGN_INS.spend(limits.address(request))
    except limits.TooOften as limit:
        raise forms.ValidationError(str(limit), code="too_often") from limit
    user = authenticate(request, username=username, password=password)
    if user:
        limits.PASSWORDS.forgive(guesser)
    return user


class RequestForm(forms.Form):
    """Bound if the request is a POST."""

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request = request


class SignInForm(RequestForm):
    username = username_field()
    password = password_field("Password")

    def clean(self) -> None:
        if self.errors:
            return
        self.user = check_password(self.request, **self.cleaned_data)
        if not self.user:
            raise forms.ValidationError("That name and password do not match. Try again.")


class SignUpForm(RequestForm):
    """Also how a guest adds a password."""

    username = username_field(hint="You sign in with it. No email is needed.")
    password = password_field("Password", new=True)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username=fold(username)).first() not in (None, self.request.user):
            raise forms.ValidationError(NAME_TAKEN)
        return username


class ChangePasswordForm(RequestForm):
    current = password_field("Current password")
    password = password_field("New password", new=True)

    def clean_current(self) -> None:
        username = self.request.user.get_username()
        if not check_password(self.request, username, self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your current password.")


class ProfileForm(RequestForm):
    name = name_field("Name", autocomplete="nickname")
    real_dice = forms.BooleanField(required=False)


class TokenForm(RequestForm):
    label = name_field("What is it for?", placeholder="My dice bot", autocomplete="off")
