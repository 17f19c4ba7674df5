import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from sheets import play
from sheets.models import Membership, ReturnLink, User
from tests.factories import make_campaign, make_character


@pytest.fixture
def guest(campaign):
    guest = User.objects.create_guest("Gus")
    play.join(guest, campaign.invitation)
    return guest


def link_in(response, prefix):
    return re.search(rf'value="http://testserver(/{prefix}/[\w-]+/)"', response.text)[1]


def test_a_name_is_all_that_joining_takes(client, campaign, at, settings):
    settings.SIGN_UP_OPEN = False
    response = client.post(f"/join/{campaign.invitation}/", {"name": "Gus"}, follow=True)
    assert response.redirect_chain == [(at("campaign"), 302)]
    assert "Who will you play?" in response.text
    seat = campaign.memberships.get(user__name="Gus")
    assert (seat.role, seat.user.is_guest) == ("player", True)


def test_opening_the_invitation_joins_nobody(client_for, outsider, campaign):
    assert "Join as Outsider" in client_for(outsider).get(f"/join/{campaign.invitation}/").text
    assert not outsider.memberships.exists()


@pytest.mark.parametrize("name", ["", " ", "x" * 61, "a\x00b"])
def test_a_bad_name_is_explained_and_makes_no_guest(client, campaign, name):
    assert 'role="alert"' in client.post(f"/join/{campaign.invitation}/", {"name": name}).text
    assert User.objects.count() == 3


def test_a_double_tap_makes_one_guest_but_two_phones_make_two(campaign):
    for secret in ("a" * 32, "a" * 32, "b" * 32):
        phone = Client()
        phone.cookies["csrftoken"] = secret
        phone.post(f"/join/{campaign.invitation}/", {"name": "Gus"})
    assert campaign.memberships.filter(user__name="Gus").count() == 2


def test_the_link_and_its_code_use_the_address_that_phones_can_reach(read, gm, campaign, settings):
    assert "--lan" in read(gm, "campaign")
    settings.LAN_URL = "http://table.test:8000"
    board = read(gm, "campaign")
    assert f"http://table.test:8000/join/{campaign.invitation}/" in board
    assert "data:image/svg+xml" in board
    assert "--lan" not in board


def test_a_renewed_invitation_shuts_out_the_old_link_only(send, client, gm, player, campaign, read):
    send(gm, "renew_invitation")
    response = client.post(f"/join/{campaign.invitation}/", {"name": "Gus"})
    assert (response.status_code, "no longer works" in response.text) == (404, True)
    assert read(player, "campaign")


def test_a_player_brings_a_character_that_they_have(read, send, player, campaign):
    wanderer = make_character(player, name="Wanderer")
    assert "Wanderer" in read(player, "campaign")
    send(player, "bring_character", character=wanderer.pk)
    assert campaign.characters.get().name == "Wanderer"
    assert send(player, "bring_character", character="nonsense").status_code == 422


def test_nobody_brings_the_character_of_another(send, player, outsider, campaign):
    theirs = make_character(outsider)
    assert send(player, "bring_character", character=theirs.pk).status_code == 404
    assert not campaign.characters.exists()


def test_a_personal_link_signs_a_guest_in_on_another_device(client_for, guest, at):
    link = link_in(client_for(guest).post("/account/link/"), "enter")
    for device in (Client(), Client()):
        assert "Continue as Gus" in device.get(link).text
        assert device.get(at("campaign")).status_code == 302
        device.post(link)
        assert device.get(at("campaign")).status_code == 200


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/account/link/", {}),
        ("/account/link/", {"revoke": ""}),
        ("/account/password/", {"username": "gus", "password": "a-long-road-9"}),
    ],
)
def test_a_new_link_a_revocation_or_a_password_ends_a_personal_link(
    client_for, guest, path, fields
):
    phone = client_for(guest)
    link = link_in(phone.post("/account/link/"), "enter")
    phone.post(path, fields)
    assert Client().post(link).status_code == 404


def test_a_return_link_gives_back_one_seat_and_no_other_campaign(
    send, client_for, gm, guest, outsider, campaign, at
):
    here = make_character(guest, campaign)
    other = make_campaign(outsider, guest, name="Elsewhere")
    there = make_character(guest, other, name="Shade")
    link, phone = link_in(send(gm, "return_link", guest.pk), "return"), Client()
    assert "Welcome back, Gus" in phone.get(link).text
    phone.post(link)

    roll = {"action": "roll", "skill": "melee"}
    assert phone.post(f"/characters/{here.pk}/act/", roll).status_code == 200
    assert phone.get(f"/characters/{there.pk}/").status_code == 404
    assert phone.get(f"/campaigns/{other.pk}/").status_code == 404
    assert "Elsewhere" not in phone.get("/").text
    assert client_for(guest).get(at("campaign")).status_code == 404
    assert client_for(guest).get(f"/characters/{there.pk}/").status_code == 200
    assert Client().post(link).status_code == 404


def test_someone_who_joined_afresh_gets_their_old_seat_too(
    send, client_for, gm, guest, player, campaign
):
    character = make_character(guest, campaign)
    client_for(player).post(link_in(send(gm, "return_link", guest.pk), "return"))
    assert list(player.characters.all()) == [character]
    assert campaign.memberships.count() == 3


def test_a_gm_who_opens_a_return_link_does_not_use_it_up(send, client_for, gm, guest):
    link = link_in(send(gm, "return_link", guest.pk), "return")
    assert "Send this link to Gus" in client_for(gm).post(link).text
    assert guest.memberships.exists()


def test_a_player_with_a_password_gets_no_return_link(send, gm, player):
    assert "has a password" in send(gm, "return_link", player.pk).text
    assert not ReturnLink.objects.exists()


@pytest.mark.parametrize("end", ["time", "password", "its maker's removal"])
def test_a_return_link_ends(send, gm, teammate, guest, end):
    Membership.objects.filter(user=teammate).update(role="gm")
    link = link_in(send(teammate, "return_link", guest.pk), "return")
    if end == "time":
        ReturnLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    elif end == "password":
        guest.set_password("a-long-road-9")
        guest.save()
    else:
        send(gm, "remove_member", teammate.pk)
    assert Client().post(link).status_code == 404
