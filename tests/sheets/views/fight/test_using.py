"""The panel that aims a weapon, a skill or an item."""

import re
from functools import partial

import pytest
from django.urls import reverse

from rules.book import book
from rules.engine.options import options
from tests.factories import do, make_character


@pytest.fixture
def panel(see, player):
    return partial(see, player, "use_panel")


def test_the_cost_and_the_odds_follow_the_choices(player, campaign, panel):
    mira = make_character(player, campaign, "knight/feint", "knight/double-cut")
    assert "15%" in panel(mira, action="attack")
    chosen = panel(mira, action="attack", edge="epic", riders=["knight/feint", "knight/double-cut"])
    assert "4 SP of 17" in chosen
    assert "27.75%" in chosen


def test_each_enemy_is_a_button_with_its_own_odds(gm, player, campaign, panel):
    mira = make_character(player, campaign, "gunslinger/hunter")
    do(gm, campaign, "start_fight", enemies=["flying-drone", "dark-wolf"])
    html = panel(mira, action="attack")
    assert html.count('data-fields="targets=') == 2
    assert "Epic: Hunter 27.75% Success" in html


def test_several_targets_start_with_as_many_as_can_be_paid_for(gm, player, campaign, panel):
    mira = make_character(player, campaign, "monk/ki-storm", sp=5)
    do(gm, campaign, "start_fight", enemies=[{"monster": "dark-wolf", "count": 3}])
    html = panel(mira, action="use_skill", skill="monk/ki-storm")
    assert len(re.findall(r'name="targets" value="\w+" checked', html)) == 2
    assert "4 SP of 5" in html


def test_enemies_on_paper_are_counted(player, campaign, panel):
    mira = make_character(player, campaign, "monk/ki-storm", sp=5)
    html = panel(mira, action="use_skill", skill="monk/ki-storm", count=3)
    assert "Ki Storm costs 6 SP, and Mira has 5." in html
    assert "Number of enemies" in html


def test_wellness_offers_each_status(player, campaign, panel):
    mira = make_character(player, campaign, "protector/wellness", statuses=("burn", "poison"))
    html = panel(mira, action="use_skill", skill="protector/wellness")
    assert "status=burn" in html
    assert "status=poison" in html


def test_a_rider_opens_as_an_attack_with_it_added(player, campaign, panel):
    mira = make_character(player, campaign, "knight/feint")
    html = panel(mira, action="use_skill", skill="knight/feint")
    assert 'name="action" value="attack"' in html
    assert 'value="knight/feint" checked' in html


def test_what_cannot_be_used_says_why(player, campaign, panel):
    mira = make_character(player, campaign)
    assert "does not know" in panel(mira, action="use_skill", skill="monk/ki-storm")
    assert "Mira" in panel(mira, action="use_item", item="potion")


def test_only_the_player_and_the_gm_get_the_panel(client_for, player, teammate, campaign):
    address = reverse("use_panel", args=[make_character(player, campaign).pk])
    assert client_for(teammate).get(address, {"action": "attack"}).status_code == 404
    assert client_for(player).get(address, {"action": "rest"}).status_code == 404


def test_every_option_of_every_class_has_a_panel_on_paper_and_in_a_fight(
    gm, player, campaign, panel
):
    rows = [make_character(player, campaign, f"{slug}/*", sp=50) for slug in book().classes]
    for setting in (
        {"action": "set_shop", "open": False},
        {"action": "start_fight", "enemies": ["ghost", "dryad"]},
    ):
        game = do(gm, campaign, **setting).seat.game
        for row in rows:
            for option in options(game, game.characters[str(row.pk)], "skill"):
                html = panel(row, **option.fields)
                assert 'type="submit"' in html
