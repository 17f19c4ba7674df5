"""Initiative, the order of play, and what a turn holds."""

import pytest

from rules.engine.refusals import Confirm, Refusal
from tests.arsenal import GUN, SWORD, duel, everyone, losses, next_round
from tests.heroes import Table, dummy, hero


def trio(**mira):
    return hero(**mira), hero(name="Bram", skills={"movement": 3}), hero(name="Yuna")


def order(table):
    return [table.game.characters[key].name for key in table.game.fight.order]


def whose(table):
    turn = table.game.fight.turn
    return table.game.characters[turn].name if turn in table.game.characters else turn


def fighter(table, place=0):
    return table.game.fight.fighters[table.party[place].id]


def test_initiative_is_movement_highest_first_and_earns_nothing():
    table = Table(*trio()).gm("start_fight", 1, 18, 20, enemies=["dark-wolf"])
    assert (order(table), whose(table)) == (["Bram", "Yuna", "Mira"], "Bram")
    assert (table.me.xp, table.waiting) == (0, [])


def test_only_those_who_tie_roll_again():
    table = Table(*trio()).gm("start_fight", 15, 12, 16, enemies=["dark-wolf"])
    again = {fact.subject for fact in table.game.facts if "break a tie" in fact.text}
    assert (order(table)[0], again) == ("Yuna", {each.id for each in table.party[:2]})


def test_players_roll_their_own_initiative_and_the_gm_rolls_for_the_absent():
    table = Table(*trio()).gm("start_fight", enemies=["dark-wolf"], initiative="ask")
    assert whose(table.do("roll_initiative", 10)) == ""
    with pytest.raises(Refusal, match="already has a place"):
        table.do("roll_initiative", 20)
    assert order(table.gm("next_turn", 2, 19)) == ["Yuna", "Mira", "Bram"]


def test_allies_follow_the_players_and_the_gm_closes_the_round():
    table = duel(friends=[hero(name="Bram")])
    table.do("add_custom_skill", skill="call-of-the-wild")
    table.do("use_skill", skill="custom/call-of-the-wild")
    turns = [whose(table.gm("next_turn")) for _ in range(4)]
    assert (turns, table.game.fight.round) == (["Bram", "Wolf", "gm", "Mira"], 2)


def test_an_ally_draws_counterattacks_earns_no_xp_and_dies_at_0_hp():
    table = duel().do("add_custom_skill", skill="call-of-the-wild")
    table.do("use_skill", skill="custom/call-of-the-wild").do("attack", 2, by=1)
    wolf = table.gm("counterattack", 4).party[1]
    assert (wolf.xp, wolf.standing, order(table)) == (0, "dead", ["Mira"])


def test_a_latecomer_goes_last_and_a_leaver_passes_the_turn_on():
    table = Table(*trio(), enemies=[dummy()])
    assert order(table) == ["Bram", "Mira", "Yuna"]
    assert whose(table.do("set_standing", standing="retired", by=1)) == "Mira"
    assert order(table.do("set_standing", standing="active", by=1)) == ["Mira", "Yuna", "Bram"]


def test_only_the_one_on_turn_ends_it_and_two_taps_end_one_turn():
    table = duel(friends=[hero(name="Bram"), hero(name="Yuna")])
    with pytest.raises(Refusal, match="not Bram’s turn"):
        table.do("end_turn", by=1)
    table.do("end_turn")
    with pytest.raises(Refusal, match="already ended"):
        table.gm("next_turn", after=table.me.id)
    assert whose(table) == "Bram"


def test_acting_out_of_turn_or_twice_is_allowed_and_logged():
    table = duel(friends=[hero(name="Bram")])
    assert "Bram acts out of turn" in table.do("attack", 18, 1, by=1).told
    assert "extra combat action" in table.do("attack", 18, 1).do("attack", 18, 1).told


def test_changing_range_spends_the_motion_and_asks_when_it_is_spent():
    table = duel(gear=[SWORD, GUN], hp=5)
    sword, gun = list(table.me.gear)[:2]
    assert not fighter(table.do("attack", 18, 1, weapon=sword)).moved
    assert fighter(next_round(table).do("attack", 18, 1, weapon=gun)).moved
    next_round(table).do("use_item", item="potion")
    assert (fighter(table).moved, fighter(table).acted) == (True, False)
    with pytest.raises(Confirm, match="motion action is already spent"):
        table.do("attack", 18, 1, weapon=sword)
    assert fighter(table.do("attack", 18, 1, weapon=sword, confirm=True)).near


def test_an_assist_is_once_a_round_and_skips_actions_but_not_checks():
    table = duel(friends=[hero(name="Bram", statuses=("bleed",))])
    assist = {"target": table.me.id, "skill": "brawn", "by": 1}
    table.do("assist", 18, **assist)
    with pytest.raises(Refusal, match="already assisted"):
        table.do("assist", 18, **assist)
    assert table.do("attack", 2, 18, 5).roll.kept == 18
    bram = fighter(table.do("end_turn"), 1)
    assert (bram.moved, bram.acted, table.party[1].checks_due) == (True, True, True)
    assert table.do("end_turn", 9, by=1).party[1].hp == 19
    assert not fighter(next_round(table).do("end_turn"), 1).acted


def test_skipping_an_absent_players_turn_still_rolls_their_checks():
    table = duel(statuses=("poison",)).gm("next_turn")
    assert ("Resilience against Poison" in table.told, table.me.checks_due) == (True, False)


def test_the_revive_roll_is_the_whole_turn():
    table = duel(hp=0, friends=[hero()]).do("revive", 18, 3)
    assert (table.me.hp, fighter(table).moved, fighter(table).acted) == (4, True, True)


def test_blind_misses_without_a_roll_or_xp_and_still_draws_a_counterattack():
    table = duel("gunslinger/*", statuses=("blind",)).do("check_statuses", 9)
    table.do("attack").do("use_skill", skill="gunslinger/barrage")
    assert (losses(table), table.me.xp, table.waiting) == ([0], 1, ["counterattack"] * 2)


def test_removing_an_enemy_leaves_the_turn_where_it_is():
    table = duel(foes=2, friends=[hero(name="Bram")]).do("end_turn")
    assert whose(table.gm("remove_enemy", enemy=everyone(table)[0])) == "Bram"


def test_ending_the_fight_clears_its_effects_keeps_statuses_and_stows_the_loot():
    foes = [{"monster": "dark-wolf", "count": 2, "loot": [{"item": "antidote", "bux": 3}]}]
    table = Table(hero("dragoon", statuses=("burn",))).gm("start_fight", 9, enemies=foes)
    table.do("check_statuses", 12)
    table.do("use_skill", 12, skill="dragoon/jump").gm("edit_enemy", enemy=table.foe.id, by=-99)
    stash = table.gm("end_fight", loot=[{"name": "Brass key"}], bux=10).game.table.stash
    assert ([each.name for each in stash.gear.values()], stash.bux) == (
        ["Antidote", "Brass key"],
        13,
    )
    assert (table.game.fight, table.waiting) == (None, [])
    assert (table.me.marks, table.me.statuses) == ({}, ("burn",))


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("attack", {}),
        ("use_item", {"item": "antidote"}),
        ("roll", {"skill": "aura", "combat": True}),
        ("move", {"near": True}),
    ],
)
def test_status_checks_come_before_anything_else_in_a_turn(action, fields):
    table = duel(statuses=("poison",), items=["antidote"])
    with pytest.raises(Refusal, match="status checks come first"):
        table.do(action, 18, 4, **fields)
    table.do("check_statuses", 9, 3).do(action, 18, 4, **fields)
    assert table.me.hp == 20 - 3


def test_a_revive_roll_out_of_turn_is_logged_as_such():
    table = duel(friends=[hero(name="Bram", hp=0)]).do("revive", 18, 3, by=1)
    assert "Bram acts out of turn." in table.told


def test_handing_over_or_picking_up_an_item_is_the_motion_action():
    table = duel().do("give", item="potion", to="stash")
    with pytest.raises(Confirm, match="motion action is already spent"):
        table.do("take", item="potion")
    assert fighter(next_round(table).do("take", item="potion")).moved


def test_setup_shot_needs_the_motion_action_too():
    table = duel("assassin/setup-shot").do("move", near=False)
    with pytest.raises(Confirm, match="motion action is already spent"):
        table.do("use_skill", skill="assassin/setup-shot")
