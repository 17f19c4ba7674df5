import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets import access
from sheets.views.table.board import PANELS
from tests.factories import do, make_character


def test_the_best_in_each_skill_is_marked(read, gm, mira, bram):
    rows = re.findall(r'<th scope="row">(\w+)(.*?)</tr>', read(gm, "campaign"), re.DOTALL)
    marked = {name: re.findall(r"<mark>(\+\d)", cells) for name, cells in rows}
    assert marked == {"Mira": ["+3"], "Bram": ["+2"]}


@pytest.mark.parametrize(
    ("action", "fields", "shown"),
    [
        ("write", {"field": "name", "text": "Myra", "was": "Mira"}, "Select Myra"),
        ("edit", {"level": 7}, "Lv 7"),
        ("edit", {"hp": 11}, "<b>11</b>/20"),
        ("edit", {"max_hp": 31}, "</b>/31"),
        ("edit", {"sp": 5}, "<b>5</b>/17"),
        ("edit", {"max_sp": 29}, "</b>/29"),
        ("edit", {"xp": 2}, "XP <b>2</b>"),
        ("edit", {"bux": 1234}, "Bux <b>1,234</b>"),
        ("edit", {"skills": {"shoot": 4}}, "<mark>+4"),
        ("roll", {"skill": "melee", "dice": [14]}, "Melee <b>17</b>"),
    ],
)
def test_a_board_that_was_drawn_before_shows_each_change(read, gm, mira, action, fields, shown):
    assert shown not in read(gm, "campaign")
    do(gm, mira, action, **fields)
    assert shown in read(gm, "campaign")


def test_a_board_that_was_drawn_before_shows_armor_that_is_put_on(read, gm, mira):
    found = do(gm, mira, "find", armor={"name": "Vest", "rating": 2}).seat.character(mira.pk)
    [vest] = [key for key, piece in found.gear.items() if piece.name == "Vest"]
    assert "Armor <b>0</b>" in read(gm, "campaign")
    do(gm, mira, "equip", item=vest)
    assert "Armor <b>2</b>" in read(gm, "campaign")


@pytest.mark.parametrize("name", PANELS)
def test_every_panel_opens_whatever_the_partys_state(read, gm, mira, bram, name):
    do(gm, mira, "set_status", status="poison")
    do(gm, mira, "set_mark", name="Tangled")
    do(gm, bram, "adjust", pool="hp", by=-20)
    assert "panel-title" in read(
        gm, "board_panel", name, characters="nobody" * (name != "edit") or mira.pk
    )


def test_a_panel_is_for_the_ticked_characters_or_else_for_everyone(read, gm, mira, bram):
    def ticked(**query):
        return re.findall(r'value="([\w-]+)" checked', read(gm, "board_panel", "hp", **query))

    assert ticked() == [str(mira.pk), str(bram.pk)]
    assert ticked(characters=bram.pk) == [str(bram.pk)]


def test_resting_in_a_fight_says_why_not_and_can_be_waived(read, gm, campaign, mira):
    do(gm, campaign, "start_fight", enemies=["dark-wolf"])
    panel = read(gm, "board_panel", "rest")
    assert "Nobody can rest during a fight." in panel
    assert "place=town&amp;waive=true" in panel


def test_the_results_of_a_request_collect_on_the_board(read, gm, player, campaign, mira, bram):
    (request,) = do(gm, campaign, "request_roll", skill="melee").seat.game.table.requests
    do(player, mira, "answer_request", request=request, dice=[15])
    results = re.findall(r'<li id="result-.*?</li>', read(gm, "campaign"), re.DOTALL)
    assert ">Success</span>" in results[0]
    assert ">18<" in results[0]
    assert "Roll for Bram" in results[1]


@pytest.mark.parametrize(("face", "button"), [(20, "Reward"), (1, "Punish")])
def test_a_twenty_or_a_one_waits_until_the_gm_answers(read, send, gm, player, mira, face, button):
    (prompt,) = do(player, mira, "roll", skill="melee", dice=[face]).seat.loaded.game.table.prompts
    assert f"{button}</button>" in read(gm, "campaign").partition('id="prompts"')[2]
    send(gm, "campaign_act", action="settle", prompt=prompt, note="The bridge gives way.")
    assert 'id="prompts"' not in read(gm, "campaign")
    assert "The bridge gives way." in read(player, "campaign_log")


def test_what_holds_up_the_game_is_listed_before_what_can_wait(read, gm, player, mira):
    do(gm, mira, "set_status", status="poison")
    do(gm, mira, "set_status", status="blind")
    do(gm, mira, "rest", place="field")
    for _ in range(5):
        do(player, mira, "roll", skill="melee", dice=[20])
    board = read(gm, "campaign")
    assert re.findall(r'class="prompt (\w+)"', board) == ["cure", "breakthrough", "breakthrough"]
    assert "action=choose_cure&amp;status=blind" in board
    assert read(gm, "campaign", waiting="").count('class="prompt ') == 6


def test_the_gm_decides_a_wipe_and_answers_for_a_player(read, gm, campaign, mira):
    do(gm, mira, "adjust", pool="hp", by=-20)
    assert "They all die" in read(gm, "campaign")
    do(gm, mira, "revive", dice=[12, 4])
    assert access.seat_at(gm, campaign.pk).game.waiting("consequence")
    assert "Choose for them" in read(gm, "campaign")


@pytest.mark.parametrize("route", ["campaign", "campaign_log", "campaign_settings", "handouts"])
def test_queries_do_not_grow_with_the_party_or_the_log(client_for, at, gm, player, campaign, route):
    clients, counts = [client_for(gm), client_for(player)], []
    for size in (1, 9):
        for _ in range(size):
            do(player, make_character(player, campaign), "roll", skill="melee", dice=[20])
        with CaptureQueriesContext(connection) as queries:
            assert [client.get(at(route)).status_code for client in clients] == [200, 200]
        counts.append(len(queries))
    assert counts[0] == counts[1]
