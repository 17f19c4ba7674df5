import re

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from sheets import limits
from sheets.models import ApiToken, User
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db

NEW = "another-long-one"


def sign_in(name, password=PASSWORD, to="/login/", **extra):
    return Client().post(to, {"username": name, "password": password}, **extra)


def test_signing_up_takes_a_name_and_a_password_and_goes_on_to_the_invitation(client):
    response = client.post("/signup/?next=/join/x/", {"username": "Mira", "password": PASSWORD})
    assert response.url == "/join/x/"
    assert get_user(client).name == "Mira"


@pytest.mark.parametrize("typed", ["player", " PLAYER ", "Ｐｌａｙｅｒ"])
def test_sign_in_names_ignore_case_and_width(player, typed):
    assert sign_in(typed).status_code == 302
    assert "already signs in" in sign_in(typed, to="/signup/").text


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("Mira", "short", "too short"),
        ("Mira", "password123", "too common"),
        ("\u200b", PASSWORD, "Type a name"),
        ("a\nb", PASSWORD, "control characters"),
        ("a\0b", PASSWORD, "Null characters"),
        ("ß" * 40, PASSWORD, "at most 60"),
    ],
)
def test_a_bad_sign_up_names_its_cause(name, password, reason):
    assert reason in sign_in(name, password, to="/signup/").text
    assert not User.objects.exists()


@pytest.mark.parametrize("away", ["https://else.test/", "//else.test/", "/\\else.test", "logout"])
def test_signing_in_never_leads_off_the_site(player, away):
    assert sign_in("Player", to=f"/login/?next={away}").url == "/"


def test_sign_up_can_be_closed(settings):
    settings.SIGN_UP_OPEN = False
    assert sign_in("Mira", to="/signup/").status_code == 403
    assert not User.objects.exists()


def test_guessing_locks_out_neither_a_friend_on_the_same_router_nor_the_owner_elsewhere(
    player, teammate
):
    for _ in range(limits.PASSWORDS.times):
        assert "do not match" in sign_in("Player", "wrong").text
    locked = sign_in("PLAYER")
    assert locked.status_code == 429
    assert "Try again in 10 minutes" in locked.text
    assert sign_in("Teammate").status_code == 302
    assert sign_in("Player", REMOTE_ADDR="203.0.113.9").status_code == 302


def test_signing_in_rightly_is_not_counted_as_guessing(player):
    assert {sign_in("Player").status_code for _ in range(limits.PASSWORDS.times + 1)} == {302}


def test_guests_may_share_a_name_and_add_a_password_later(client_for):
    guest, _ = User.objects.create_guest("Sam"), User.objects.create_guest("Sam")
    assert sign_in("Sam").status_code == 200
    browser = client_for(guest)
    browser.post("/account/password/", {"username": "Sam", "password": PASSWORD})
    assert get_user(browser) == guest
    assert get_user(sign_in("sam").client) == guest


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(player, client_for):
    here, there = client_for(player), client_for(player)
    refused = here.post("/account/password/", {"current": "wrong", "password": NEW})
    assert "not your current password" in refused.text
    here.post("/account/password/", {"current": PASSWORD, "password": NEW})
    assert here.get("/account/").status_code == 200
    assert there.get("/account/").status_code == 302
    assert sign_in("Player", NEW).status_code == 302


def test_renaming_keeps_the_sign_in_name_and_shows_markup_as_text(player, client_for):
    browser = client_for(player)
    browser.post("/account/profile/", {"name": "<i>Kit", "real_dice": "true"})
    player.refresh_from_db()
    assert (player.name, player.username, player.real_dice) == ("<i>Kit", "player", True)
    assert "<i>Kit" not in browser.get("/account/").text


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(
    player, outsider, client_for
):
    browser = client_for(player)
    secret = re.search(r"tm_[\w-]+", browser.post("/account/tokens/new/", {"label": "Bot"}).text)[0]
    browser.post("/account/tokens/new/", {"label": "Bot"})
    token = ApiToken.objects.get()
    assert secret not in str(vars(token)) + browser.get("/account/").text
    client_for(outsider).post(f"/account/tokens/{token.pk}/revoke/")
    assert ApiToken.user_for(secret) == player
    browser.post(f"/account/tokens/{token.pk}/revoke/")
    assert ApiToken.user_for(secret) is None


def test_a_sign_in_outlasts_a_year_and_ends_on_signing_out(player):
    browser = sign_in("Player").client
    assert browser.session.get_expiry_age() > 365 * 24 * 60 * 60
    assert browser.get("/logout/").status_code == 405
    browser.post("/logout/")
    assert not get_user(browser).is_authenticated


def test_an_expired_or_made_up_session_signs_nobody_in(player, client_for):
    browser = client_for(player)
    Session.objects.update(expire_date=timezone.now())
    assert browser.get("/account/").status_code == 302
    made_up = Client().get("/account/", headers={"Cookie": r'sessionid="abcdefgh\000"'})
    assert made_up.status_code == 302
