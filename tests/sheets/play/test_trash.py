from datetime import timedelta

import pytest
from django.http import Http404
from django.utils import timezone

from sheets import access
from sheets.access import Forbidden
from sheets.models import Campaign, Character, Event, User
from sheets.play import trash
from sheets.play.handover import hand_over
from tests.conftest import PASSWORD
from tests.factories import do, make_campaign, make_character

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(gm, player):
    return make_campaign(gm, player)


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign)


def party(user, campaign):
    return [each.name for each in access.seat_at(user, campaign.pk).game.party]


def test_a_deleted_character_comes_back_whole_and_in_its_party(gm, player, campaign, mira):
    before = access.seat_beside(player, mira.pk).character(mira.pk)
    trash.delete_character(player, mira.pk)
    assert party(gm, campaign) == []
    with pytest.raises(Http404):
        access.seat_beside(player, mira.pk)
    trash.restore(player, trash.trash_of(player).get().pk)
    assert access.seat_at(gm, campaign.pk).character(mira.pk) == before


@pytest.mark.parametrize("party_is_gone", [False, True])
def test_a_paper_character_comes_back_on_paper_if_its_party_is_there(
    gm, campaign, mira, party_is_gone
):
    hand_over(gm, mira.pk, None)
    binned = trash.delete_character(gm, mira.pk).seat.campaign
    if party_is_gone:
        trash.delete_campaign(gm, campaign.pk)
    trash.restore(gm, binned.pk)
    mira.refresh_from_db()
    assert (mira.campaign, mira.owner) == ((binned, gm) if party_is_gone else (campaign, None))


def test_the_gm_cannot_delete_a_players_character(gm, mira):
    with pytest.raises(Forbidden):
        trash.delete_character(gm, mira.pk)


def test_players_keep_their_characters_while_a_campaign_is_deleted(gm, player, campaign, mira):
    trash.delete_campaign(gm, campaign.pk)
    assert do(player, mira, "adjust", pool="hp", by=-2).seat.campaign.private
    with pytest.raises(Http404):
        trash.restore(player, campaign.pk)
    trash.restore(gm, campaign.pk)
    assert access.seat_at(gm, campaign.pk).character(mira.pk).hp == 18


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
def test_the_trash_keeps_things_for_30_days(gm, campaign, mira, days, kept):
    trash.delete_campaign(gm, campaign.pk)
    Campaign.objects.filter(pk=campaign.pk).update(deleted=timezone.now() - timedelta(days=days))
    trash.empty_old_trash()
    assert Campaign.objects.filter(pk=campaign.pk).exists() == kept
    assert mira.mentions.filter(event__action="create").exists()


def test_closing_a_gms_account_leaves_players_their_characters(gm, player, campaign, mira):
    make_character(gm, campaign, name="Oren")
    trash.close_account(gm)
    assert list(Character.objects.all()) == [mira]
    assert access.seat_beside(player, mira.pk).campaign.private


def test_closing_an_account_takes_its_password_and_its_name_off_the_log(
    client_for, gm, player, campaign, mira
):
    client = client_for(player)
    assert client.post("/account/close/", {"password": "wrong"}).status_code == 422
    client.post("/account/close/", {"password": PASSWORD})
    assert not User.objects.filter(pk=player.pk).exists()
    assert party(gm, campaign) == []
    assert not Event.objects.filter(author=player.name).exists()


def test_a_whole_party_leaves_and_returns_with_its_allies_as_far_as_there_is_room(
    gm, player, campaign, mira, monkeypatch
):
    do(
        player,
        mira,
        "recruit",
        name="Fang",
        stats={"grace": 4, "intellect": 0, "might": 6, "spirit": 2},
    )
    make_character(gm, campaign, name="Oren")
    ada = make_character(player, campaign, name="Ada")
    trash.delete_campaign(gm, campaign.pk)
    assert party(player, access.seat_beside(player, mira.pk).campaign) == ["Mira", "Fang"]
    monkeypatch.setattr("sheets.play.roster.MAX_PLAYER_CHARACTERS", 2)
    trash.restore(gm, campaign.pk)
    assert sorted(party(gm, campaign)) == ["Fang", "Mira", "Oren"]
    assert access.seat_beside(player, ada.pk).campaign.private
    assert Campaign.objects.count() == 2
