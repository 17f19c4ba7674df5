import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.engine.state import Stack
from sheets.models import Character
from tests.factories import do, make_campaign, make_character


@pytest.fixture
def read(client_for, player):
    def read(character, tail="", user=player):
        response = client_for(user).get(f"/characters/{character.id}/{tail}")
        assert response.status_code == 200
        return response.text

    return read


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def test_a_teammate_reads_the_sheet_without_its_controls_or_notes(read, player, teammate, campaign):
    mira = make_character(player, campaign, notes="I took the crown")
    assert "I took the crown" in read(mira, "journal/")
    for tab in ("", "journal/"):
        seen = read(mira, tab, teammate)
        assert f"/characters/{mira.id}/act/" not in seen
        assert "I took the crown" not in seen


def test_what_players_write_stays_text(read, player):
    mira = make_character(player, name="<b>M</b>", description="</textarea><img>")
    do(player, mira, "roll", skill="melee", dice=[12])
    for tab in ("", "journal/"):
        assert not re.search("<b>M|<img>", read(mira, tab))


def test_the_roll_panel_shows_the_exact_odds(read, player):
    mira = make_character(player, skills={"melee": 3})
    panel = words(read(mira, "roll/?action=roll&skill=melee"))
    # With +3, faces 15–20 succeed and 1–6 fail; the best of two succeeds 1 − 0.7² of the time.
    assert "Roll 30% 40% 30% Epic 51% 40% 9% Tragic 9% 40% 51%" in panel


def test_the_odds_follow_a_story_toggle(read, player):
    mira = make_character(player, None, "knight/help-the-helpless")
    query = "roll/?action=roll&skill=melee"
    assert "Roll 15% 40% 45%" in words(read(mira, query))
    assert "Roll 27.75% 52% 20.25%" in words(
        read(mira, f"{query}&toggles=knight/help-the-helpless")
    )


def test_the_roll_panel_offers_an_alternative_skill(read, player):
    brute = make_character(player, None, "brute/*", skills={"brawn": 4})
    assert "Intimidate: roll Brawn +4 instead" in read(brute, "roll/?action=roll&skill=diplomacy")


@pytest.mark.parametrize("query", ["", "action=rest&place=town", "action=roll&skill=flying"])
def test_there_is_no_roll_panel_for_what_is_not_a_roll(client_for, player, query):
    mira = make_character(player)
    assert client_for(player).get(f"/characters/{mira.id}/roll/?{query}").status_code == 404


def test_a_requested_roll_is_one_button_until_it_is_made(read, gm, player, campaign):
    mira = make_character(player, campaign)
    asked = do(gm, campaign, "request_roll", skill="sense", note="Something stirs.")
    (request,) = asked.seat.game.table.requests
    assert "Something stirs. Roll Sense" in words(read(mira))
    assert "15%" in read(mira, f"roll/?action=answer_request&request={request}")
    do(player, mira, "answer_request", request=request, dice=[11])
    assert "answer_request" not in read(mira)


def test_a_failed_revive_roll_at_one_sp_asks_about_death(read, player):
    mira = make_character(player, hp=0, sp=1)
    assert "action=revive" in read(mira)
    do(player, mira, "revive", dice=[3])
    page = read(mira)
    assert "Accept death" in page
    assert "action=revive" not in page
    do(player, mira, "confirm_death")
    assert "Mira is dead" in read(mira)


def test_an_ally_rolls_its_stats_and_has_no_xp(read, player):
    mira = make_character(player)
    stats = {"grace": 6, "intellect": 0, "might": 4, "spirit": 2}
    do(player, mira, "recruit", name="Rex", stats=stats)
    page = read(Character.objects.get(name="Rex"))
    assert "Ally of Mira" in words(page)
    assert "Shoot +6" in words(page)
    assert "vital-xp" not in page


def test_a_secret_roll_leaves_no_trace_on_the_sheet(read, gm, player, campaign):
    mira = make_character(player, campaign)
    do(gm, mira, "roll", skill="sense", secret=True, dice=[2])
    assert "rolls Sense" in read(mira, "", gm)
    assert "rolls Sense" not in read(mira) + read(mira, "journal/")


@pytest.fixture
def news(client_for):
    """What a sheet that shows an earlier event is told as it catches up."""

    def news(user, character, shown):
        headers = {"Redraw": "true", "Shown": str(shown)}
        html = client_for(user).get(f"/characters/{character.id}/", headers=headers).text
        return words(html.partition('class="event-body news"')[2])

    return news


def test_a_player_is_told_what_others_did_to_them(news, gm, player, teammate, campaign):
    mira, bram = make_character(player, campaign), make_character(teammate, campaign, name="Bram")
    shown = do(gm, mira, "adjust", pool="hp", by=-1).event.number
    do(gm, campaign, "adjust", [mira, bram], pool="hp", by=-4)
    do(player, mira, "adjust", pool="hp", by=-2)
    told = news(player, mira, shown)
    assert re.findall(r"\w+ takes \d", told) == ["Mira takes 4"]
    assert not news(gm, mira, shown)
    assert not news(player, mira, "9" * 30)


def test_a_secret_roll_is_no_news(news, gm, player, campaign):
    mira = make_character(player, campaign)
    secret = do(gm, mira, "roll", skill="sense", secret=True, dice=[2]).event
    assert not news(player, mira, secret.number - 1)


def test_history_is_paged(read, player):
    mira = make_character(player)
    for bux in range(1, 23):
        do(player, mira, "adjust", pool="bux", by=bux)
    newest = read(mira, "journal/")
    assert "gains 3 bux" in newest
    assert "gains 2 bux" not in newest
    assert "gains 2 bux" in read(mira, "journal/" + re.search(r"\?before=\d+", newest)[0])
    assert "gains 22 bux" in read(mira, "journal/?before=²")


@pytest.mark.parametrize("tab", ["", "journal/"])
def test_queries_do_not_grow_with_the_party_the_inventory_or_the_log(client_for, gm, player, tab):
    def queries(size):
        campaign = make_campaign(gm, player)
        gear = [Stack(name=f"Pebble {number}") for number in range(size)]
        for _ in range(size):
            mira = make_character(player, campaign, gear=gear)
        for _ in range(size):
            do(player, mira, "roll", skill="melee")
        client = client_for(player)
        with CaptureQueriesContext(connection) as captured:
            client.get(f"/characters/{mira.id}/{tab}")
        return len(captured)

    assert queries(1) == queries(10)
