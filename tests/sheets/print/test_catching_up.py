"""From a sheet's QR code back to the screen."""

import pytest
from bs4 import BeautifulSoup

from sheets import access, play
from sheets.models import Event
from tests.factories import do, make_campaign, make_character


@pytest.fixture
def mira(gm, player, teammate):
    campaign = make_campaign(gm, player, teammate)
    return make_character(player, campaign, hp=15, xp=1, statuses=("poison",))


@pytest.fixture
def link(fetch, client_for, player, mira):
    (link,) = fetch(client_for(player), f"/characters/{mira.pk}/pdf/").links
    return link


@pytest.fixture
def enter(client_for, player, link):
    """Send the form that the link opens, as a browser would, with these fields changed."""

    def enter(**typed):
        client = client_for(player)
        form = BeautifulSoup(client.get(link).text, "html.parser").select_one("#catch-up")
        given = {}
        for field in form.select("input[type=hidden], input[checked]"):
            given.setdefault(field["name"], []).append(field["value"])
        return client.post(form["action"], given | typed)

    return enter


@pytest.fixture
def now(player, mira):
    return lambda: access.seat_beside(player, mira.pk).character(mira.pk)


def test_an_evening_is_entered_and_undone_in_one_go(enter, now, player):
    before = now()
    found = "2 Antidotes\n\nRusty key"
    enter(hp=6, xp=2, bux=30, statuses=["burn"], found=found, **{"used.potion": 1})
    after = now()
    assert (after.hp, after.sp, after.xp, after.bux, after.statuses) == (6, 17, 2, 30, ("burn",))
    stacks = {(g.item, g.name, g.quantity) for g in after.gear.values() if g.type == "stack"}
    assert stacks == {("antidote", "Antidote", 2), (None, "Rusty key", 1)}
    play.undo(player, Event.objects.get(action="catch_up").pk)
    assert now() == before


def test_changes_on_screen_since_printing_count_too(enter, now, gm, mira):
    do(gm, mira, "adjust", pool="bux", by=100)
    do(gm, mira, "set_status", status="blind")
    enter(bux=4)
    assert (now().bux, now().statuses) == (104, ("blind", "poison"))


def test_the_same_paper_entered_again_does_not_count_twice(enter, now):
    enter(hp=10, bux=20)
    enter(hp=8, bux=20)
    assert (now().hp, now().bux) == (8, 20)


def test_levels_taken_on_paper_are_left_to_be_chosen(enter, now):
    enter(xp=0, levels=2)
    assert now().xp == 6


@pytest.mark.parametrize(
    ("typed", "field", "why"),
    [
        ({"hp": "21"}, "hp", "20"),
        ({"bux": "many"}, "bux", "whole number"),
        ({"used.potion": "2"}, "used.potion", "Potion"),
        ({"hp": "1", "found": "x" * 61}, "found", "60"),
        ({"found": "0 Potions"}, "found", "1"),
        ({}, "", "Nothing has changed"),
    ],
)
def test_a_slip_is_refused_beside_its_field(enter, now, typed, field, why):
    before, answer = now(), enter(**typed).json()
    assert answer["field"] == field
    assert why in answer["detail"]
    assert now() == before


def test_a_damaged_code_falls_back_on_the_screen(client_for, player, mira):
    page = client_for(player).get(f"/characters/{mira.pk}/catch-up/", {"printed": "1.2.x"})
    assert "Printed 15" in page.text


def test_the_code_grants_nothing(client, client_for, teammate, outsider, mira, link):
    assert client.get(link).status_code == 302
    assert client_for(outsider).get(link).status_code == 404
    assert "Only this character" in client_for(teammate).get(link).text
    sent = client_for(teammate).post(f"/characters/{mira.pk}/catch-up/enter/", {"hp": 1})
    assert sent.status_code == 403
