"""Links and pictures, from a script."""

from io import BytesIO

import pytest
from PIL import Image

from sheets import play
from sheets.models import User
from tests.factories import make_campaign, make_character

JSON = "application/json"


@pytest.fixture
def campaign(gm, player):
    return make_campaign(gm, player)


@pytest.fixture
def table(campaign):
    return f"/api/v1/campaigns/{campaign.pk}"


def png():
    Image.new("RGB", (30, 20)).save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize("shown", ["display", "sheet"])
def test_a_link_works_until_it_is_revoked(client, api_for, gm, player, campaign, table, shown):
    mira = make_character(player, campaign)
    api, route = api_for(gm), f"{table}/display"
    if shown == "sheet":
        api, route = api_for(player), f"/api/v1/characters/{mira.pk}/share"
    assert api.get(route).json() == {"url": None}
    link = api.post(route).json()
    assert api.post(route).json() == api.get(route).json() == link
    assert "Mira" in client.get(link["url"]).text
    assert api.delete(route).json() == {"url": None}
    assert client.get(link["url"]).status_code == 404


def test_renewing_the_invitation_ends_the_old_address(client, api_for, gm, table):
    api = api_for(gm)
    old, new = api.get(f"{table}/invitation").json(), api.post(f"{table}/invitation").json()
    assert [client.get(each["url"]).status_code for each in (old, new)] == [404, 200]


def test_only_a_guest_gets_a_return_link(client, api_for, gm, player, campaign, table):
    api, guest = api_for(gm), User.objects.create_guest("Gus")
    play.join(guest, campaign.invitation)
    link = api.post(f"{table}/members/{guest.pk}/return-link").json()["url"]
    assert "Gus" in client.get(link).text
    assert "has a password" in api.post(f"{table}/members/{player.pk}/return-link").json()["detail"]


def test_a_handouts_picture_is_seen_once_the_handout_is_shown(api_for, gm, player, table):
    api, reader = api_for(gm), api_for(player)
    handout = api.post(f"{table}/handouts", {"title": "Map"}, JSON).json()["handout"]
    picture = f"{table}/handouts/{handout}/picture"
    assert api.post(picture, b"not pixels", "image/png").status_code == 422
    api.post(picture, png(), "image/png")
    assert reader.get(picture).status_code == 404
    api.post(f"{table}/handouts?handout={handout}", {"title": "Map", "audience": "table"}, JSON)
    assert Image.open(BytesIO(reader.get(picture).content)).size == (30, 20)
    api.post(picture, b"", "image/png")
    assert reader.get(f"{table}/handouts").json()[0]["picture"] is None


def test_a_portrait_reads_back_square(api_for, player):
    api, route = api_for(player), f"/api/v1/characters/{make_character(player).pk}/portrait"
    assert api.get(route).status_code == 404
    api.post(route, png(), "image/png")
    assert Image.open(BytesIO(api.get(route).content)).size == (20, 20)


def test_a_campaign_is_renamed(api_for, gm, table):
    assert api_for(gm).post(f"{table}/name", {"name": "Embers"}, JSON).json()["name"] == "Embers"


@pytest.mark.parametrize("link", ["invitation", "display", "share"])
def test_a_used_key_opens_no_link_to_a_player(api_for, gm, player, campaign, table, link):
    mine, theirs = (
        f"/api/v1/characters/{make_character(each, campaign).pk}" for each in (player, gm)
    )
    route = f"{theirs if link == 'share' else table}/{link}"
    secret, api = api_for(gm).post(route).json()["url"], api_for(player)
    api.post(f"{mine}/share", headers={"Idempotency-Key": "used"})
    answer = api.post(route, headers={"Idempotency-Key": "used"})
    assert secret not in answer.text
    assert answer.status_code in (403, 404)
