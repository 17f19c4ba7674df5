"""A fight on a player's sheet and on the table display."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from sheets import play
from sheets.models import Share
from sheets.play.history import exchanges, log
from tests.factories import do, make_character
from tests.heroes import dummy


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign, "knight/parry")


def start(gm, campaign, *enemies, **fields):
    """Characters go in the order in which they were made. Gives the enemies' ids."""
    foes = [each if isinstance(each, str | dict) else {"monster": each} for each in enemies]
    played = do(gm, campaign, "start_fight", enemies=foes, dice=range(19, 1, -1), **fields)
    return list(played.seat.game.fight.enemies)


def test_the_sheet_says_whose_turn_it_is(gm, player, teammate, campaign, mira, see):
    bram = make_character(teammate, campaign, name="Bram")
    start(gm, campaign, "ghost", initiative="ask")
    assert "Roll initiative" in see(player, "sheet", mira)
    do(player, mira, "roll_initiative", dice=[15])
    do(teammate, bram, "roll_initiative", dice=[5])
    assert "End turn" in see(player, "sheet", mira)
    theirs = see(teammate, "sheet", bram)
    assert "Mira’s turn" in theirs
    assert "End turn" not in theirs


def test_checks_that_are_due_come_first(gm, player, campaign, see):
    poisoned = make_character(player, campaign, statuses=("poison",))
    start(gm, campaign, "ghost")
    assert "Make the checks" in see(player, "fight_tab", poisoned)
    assert "Make the checks" in see(player, "use_panel", poisoned, action="attack")


def test_the_knocked_out_get_the_revive_roll_and_no_commands(gm, player, campaign, see):
    fallen = make_character(player, campaign, hp=0)
    start(gm, campaign, "ghost")
    html = see(player, "fight_tab", fallen)
    assert "Revive Roll" in html
    assert 'id="commands"' not in html


def test_a_player_is_told_of_their_allys_turn(gm, player, campaign, mira, see):
    stats = {"grace": 0, "intellect": 2, "might": 4, "spirit": 6}
    do(player, mira, "recruit", name="Pip", stats=stats)
    start(gm, campaign, "ghost")
    pip = do(player, mira, "end_turn").seat.game.fight.turn
    assert reverse("fight_tab", args=[pip]) in see(player, "sheet", mira)
    assert "Your turn" in see(player, "fight_tab", pip)


def test_a_teammate_can_watch_but_gets_no_buttons(gm, teammate, campaign, mira, see, client_for):
    start(gm, campaign, "ghost")
    html = see(teammate, "fight_tab", mira)
    assert "Ghost" in html
    assert reverse("act", args=[mira.pk]) not in html
    for route in ("commands_panel", "approach_panel"):
        assert client_for(teammate).get(reverse(route, args=[mira.pk])).status_code == 404


def test_an_enemys_type_suggests_a_skill(gm, player, campaign, mira, see):
    [drone] = start(gm, campaign, "flying-drone")
    assert "Tinker +0 suits Robotic" in see(player, "approach_panel", mira, enemy=drone)


@pytest.mark.parametrize(
    ("known", "action", "dice", "button"),
    [
        ("scoundrel/*", {"action": "attack"}, [18, 1, 1], "Assassination, 5 SP"),
        ("gladiator/*", {"action": "attack"}, [18, 1], "spend=10"),
        ("gunslinger/*", {"action": "use_skill", "skill": "barrage"}, [18, 9], 'value="6"'),
    ],
)
def test_finishers_and_splits_are_offered(gm, player, campaign, see, known, action, dice, button):
    hero = make_character(player, campaign, known)
    first, _ = start(gm, campaign, dummy(), dummy())
    do(player, hero, **action, targets=[first], dice=dice)
    assert button in see(player, "sheet", hero)
    assert button in see(gm, "fight", campaign)


def test_a_whole_exchange_is_one_card_and_is_undone_as_one(gm, player, campaign, mira, see):
    start(gm, campaign, dummy())
    before = do(gm, campaign, "set_shop", open=False).seat.game
    do(player, mira, "attack", dice=[12, 6])
    do(gm, campaign, "counterattack", dice=[5])
    assert "Parry, 1 SP" in see(player, "sheet", mira)
    last = do(player, mira, "react", skill="knight/parry", dice=[3])
    card = " ".join(fact.text for fact in exchanges(log(last.seat))[0].facts)
    for part in ("Minor Success", "Dummy takes 6", "Parry does not work", "Mira takes 5"):
        assert part in card
    after = play.undo(gm, last.event.pk).seat.game
    assert (after.characters, after.table) == (before.characters, before.table)


def all_that_players_get(see, client_for, player, campaign, mira, enemy):
    aimed = {"action": "attack", "targets": enemy, "dice": [12, 6], "confirm": "true"}
    here = {"HX-Current-URL": reverse("fight_tab", args=[mira.pk])}
    answer = client_for(player).post(reverse("act", args=[mira.pk]), aimed, headers=here)
    return " ".join([
        answer.content.decode(),
        *(see(player, name, mira) for name in ("sheet", "journal", "fight_tab", "commands_panel")),
        see(player, "approach_panel", mira, enemy=enemy),
        see(player, "use_panel", mira, action="attack"),
        see(player, "campaign", campaign),
        see(player, "display", Share.objects.get_or_create(campaign=campaign)[0].token),
    ])  # fmt: skip


def test_nothing_of_a_hidden_enemy_reaches_a_player(gm, player, campaign, mira, see, client_for):
    plan = {"kind": "mastermind", "plan": "Zyxflood", "countdown": 1}
    lurker = {"monster": dummy(name="Zyxlurker", boss=plan), "hidden": True}
    seen, hidden = start(gm, campaign, dummy(), lurker)
    do(gm, campaign, "edit_enemy", enemy=hidden, by=-3, inflict="poison")
    do(player, mira, "end_turn")
    html = all_that_players_get(see, client_for, player, campaign, mira, seen)
    assert "Zyx" not in html + see(player, "approach_panel", mira, enemy=hidden)
    assert hidden not in html
    assert "Zyxlurker" in see(gm, "fight", campaign)


def test_figures_stay_hidden_until_the_gm_shows_them(gm, player, campaign, mira, see, client_for):
    ogre = dummy(
        hp=7391, armor=3, weak=["holy"], note="Zyxnote",
        attacks=[{"name": "Maul", "dice": "7d4"}], boss={"forms": [{"name": "Zyxform", "hp": 5}]},
    )  # fmt: skip
    [enemy] = start(gm, campaign, {"monster": ogre, "loot": [{"name": "Zyxloot"}]})
    figures = ("/7391 HP", "Armor 3", "3 armor", "Weak to Holy", "7d4")
    html = all_that_players_get(see, client_for, player, campaign, mira, enemy)
    assert [each for each in (*figures, "Zyx") if f"{each} " in html or f"{each}<" in html] == []
    assert "Hurt" in html
    do(gm, campaign, "edit_enemy", enemy=enemy, studied=True)
    html = all_that_players_get(see, client_for, player, campaign, mira, enemy)
    assert [each for each in figures if each not in html] == []
    assert "Zyx" not in html


def test_queries_do_not_grow_with_the_party_or_the_enemies(gm, player, campaign, mira, client_for):
    def queries():
        counts = []
        for user, route, where in ((player, "fight_tab", mira), (gm, "fight", campaign)):
            client, address = client_for(user), reverse(route, args=[where.pk])
            client.get(address)
            with CaptureQueriesContext(connection) as made:
                client.get(address)
            counts.append(len(made))
        return counts

    start(gm, campaign, "ghost")
    few = queries()
    for _ in range(9):
        make_character(player, campaign, "monk/*")
    do(gm, campaign, "add_enemies", enemies=["ghost"] * 9)
    assert queries() == few
