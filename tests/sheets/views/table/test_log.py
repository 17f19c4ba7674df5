import html
import re
from datetime import timedelta

import pytest
from django.db.models import F

from sheets import access, play
from sheets.play.recap import recap
from tests.factories import do


def test_the_log_shows_a_rolls_arithmetic_and_filters_by_character(read, gm, player, mira, bram):
    do(player, mira, "roll", skill="melee", dice=[15])
    do(gm, bram, "roll", skill="sense", dice=[9])
    assert "d20 15 + 3 Melee = 18" in read(player, "campaign_log")
    only_bram = read(player, "campaign_log", character=bram.pk)
    assert "Bram rolls Sense" in only_bram
    assert "Mira rolls Melee" not in only_bram


@pytest.mark.parametrize("filtered", [False, True])
def test_paging_shows_every_event_once(client_for, at, player, mira, filtered):
    for amount in range(1, 46):
        do(player, mira, "adjust", pool="bux", by=amount)
    query, seen = f"?character={mira.pk}" if filtered else "?", []
    while query:
        page = client_for(player).get(at("campaign_log") + query).text
        seen += map(int, re.findall(r"gains (\d+) bux", page))
        older = re.search(r'href="(\?[^"]*before=\d+)"', page)
        query = older and html.unescape(older[1])
    assert seen == list(range(45, 0, -1))


@pytest.mark.parametrize("route", ["campaign_log", "recap", "handouts"])
@pytest.mark.parametrize("value", ["", "-1", "9" * 30, "²", "\x00"])
def test_a_mangled_address_shows_the_latest(read, player, route, value):
    assert "The Long Road" in read(player, route, before=value, character=value, page=value)


def test_anyone_rolls_free_dice(send, read, player, teammate):
    send(player, "campaign_act", action="roll_dice", formula="2d6+1", dice=[3, 5])
    assert "2d6+1 comes to 9" in read(teammate, "campaign_log")


def test_luck_sets_outcomes_against_the_odds_of_the_same_rolls(gm, player, campaign, mira):
    # At +3, a Success takes 15 to 20, a Minor Success 7 to 14 and a Fail 1 to 6.
    for face in (15, 16, 17, 7, 6):
        do(player, mira, "roll", skill="melee", dice=[face])
    do(gm, mira, "roll", skill="melee", dice=[2], secret=True)
    play.undo(gm, do(player, mira, "roll", skill="melee", dice=[3]).event.pk)
    (luck,) = recap(access.seat_at(gm, campaign.pk)).luck.values()
    assert luck.rolled == [3, 1, 1]
    assert luck.expected == pytest.approx([1.5, 2, 1.5])
    assert luck.margin == pytest.approx(2)


def test_a_recap_tells_of_levels_loot_and_knock_outs(read, gm, player, mira, bram):
    do(gm, mira, "level_up", choice="skill", skill="brawn", waive=True)
    do(player, mira, "find", name="Brass key")
    do(gm, bram, "adjust", pool="hp", by=-20)
    do(player, mira, "roll", skill="melee", dice=[20])
    page = read(player, "recap")
    for told in (
        "level 2",
        "Mira gets Brass key",
        "Bram is knocked out",
        "Breakthrough.",
        "Lucky +1.0",
    ):
        assert told in page


def test_a_long_silence_parts_two_evenings(gm, player, campaign, mira):
    do(player, mira, "find", name="Rope")
    campaign.events.update(created=F("created") - timedelta(days=7))
    do(player, mira, "find", name="Lamp")
    seat = access.seat_at(player, campaign.pk)
    latest = recap(seat)
    earlier = recap(seat, latest.earlier)
    assert latest.lines == {"loot": ["Mira gets Lamp."]}
    assert (earlier.lines, earlier.earlier) == ({"loot": ["Mira gets Rope."]}, None)
