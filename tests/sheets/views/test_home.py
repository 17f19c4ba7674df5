import pytest
from django.template.loader import render_to_string

from sheets.models import Campaign, User
from tests.factories import do, make_campaign, make_character


def test_home_lists_ones_own_characters_and_campaigns(client_for, gm, player, teammate):
    campaign = make_campaign(gm, player, teammate, name="The Long Road")
    make_character(player, campaign, "monk", name="Mira")
    make_character(teammate, campaign, name="Bo")
    do(player, make_character(player, name="Old Pim"), "set_standing", standing="retired")
    playing, archived = client_for(player).get("/").text.split("Retired and fallen (1)")
    assert "Level 1 Monk" in playing
    assert "Old Pim" in archived
    assert "party of 2" in archived
    assert ">Bo<" not in playing + archived


@pytest.mark.django_db
def test_each_visitor_gets_a_private_sample_party_in_one_tap(client):
    first = client.post("/sample/").url
    assert client.get(first).status_code == 200
    client.cookies.clear()
    assert client.post("/sample/").url != first
    assert client.get(first).status_code == 404
    assert [user.is_guest for user in User.objects.all()] == [True, True]


@pytest.mark.django_db
def test_a_site_closed_to_sign_ups_gives_visitors_no_sample(client, settings):
    settings.SIGN_UP_OPEN = False
    assert "sample party" not in client.get("/").text
    client.post("/sample/")
    assert not Campaign.objects.exists()
    assert not User.objects.exists()


@pytest.mark.django_db
def test_a_missing_page_offers_a_visitor_the_way_in(client):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "/login/?next=%2Fnowhere%2F" in response.text


def test_the_page_for_a_server_fault_needs_no_request_or_database():
    assert "Go to the start" in render_to_string("500.html")


def test_a_visitor_is_told_how_long_the_sample_is_kept(client, client_for, player):
    client.post("/sample/")
    assert "cleared after 30 days" in client.get("/").text
    assert "cleared after" not in client_for(player).get("/").text
