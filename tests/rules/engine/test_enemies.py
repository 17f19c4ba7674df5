"""Enemies: their numbers and statuses, the GM's powers over them, and bosses."""

import pytest

from rules.engine.actions import parse_action
from rules.engine.dice import TypedDice
from rules.engine.facts import GM
from rules.engine.refusals import Refusal
from rules.engine.resolve import resolve
from tests.arsenal import duel, everyone, losses, next_round
from tests.heroes import Table, dummy, hero


class LoadedDice(TypedDice):
    """Fixes the rolls that happen by themselves too, and picks the last of any choice."""

    @property
    def unattended(self):
        return self

    def pick(self, choices):
        return choices[-1]


def names(table):
    return [enemy.name for enemy in table.enemies]


def edit(table, **fields):
    return table.gm("edit_enemy", enemy=table.foe.id, **fields)


def checked(status, *faces, foes=1):
    """The first enemy checks this status at the GM's step."""
    table = edit(duel(foes=foes), inflict=status)
    table.game = resolve(table.game, parse_action({"action": "next_turn"}), dice=LoadedDice(faces))
    return table


def test_numbers_never_shift_or_repeat():
    table = Table(hero(), enemies=["dark-wolf"] * 3)
    second = everyone(table)[1]
    table.gm("edit_enemy", enemy=second, by=-99).gm("remove_enemy", enemy=second)
    table.gm("add_enemies", enemies=["dark-wolf"])
    assert names(table) == ["Dark Wolf 1", "Dark Wolf 3", "Dark Wolf 4"]


def test_an_enemy_keeps_its_name_when_it_hides_and_returns():
    assert names(edit(edit(duel(), hidden=True), hidden=False)) == ["Dummy"]


def test_a_hidden_enemy_leaves_no_gap_in_the_numbers_and_only_the_gm_hears_of_it():
    foes = [{"monster": "dark-wolf", "hidden": True}, {"monster": "dark-wolf", "count": 2}]
    table = Table(hero()).gm("start_fight", 9, enemies=foes)
    lurker = everyone(table)[2]
    assert [each.name for each in table.game.fight.present] == ["Dark Wolf 1", "Dark Wolf 2"]
    table.gm("edit_enemy", enemy=lurker, by=-1, inflict="burn", condition="Wet")
    assert {fact.audience for fact in table.game.facts} == {GM}
    assert names(table.gm("enemy_attack", 3, enemy=lurker))[2] == "Dark Wolf 3"


@pytest.mark.parametrize(
    ("hp", "looks"),
    [(100, "unhurt"), (51, "hurt"), (50, "badly hurt"), (25, "near death"), (0, "defeated")],
)
def test_how_hurt_an_enemy_looks(hp, looks):
    assert edit(duel(), by=hp - 100, name="Target").foe.looks == looks


def test_the_gm_renames_damages_heals_and_sets_conditions():
    table = edit(duel(foe={"armor": 5}), name="Old Fang", by=-100)
    assert (names(table), table.game.fight.is_won) == (["Old Fang"], True)
    assert edit(table, by=500).foe.hp == 100
    foe = edit(table, inflict="burn", condition="Disarmed").foe
    assert (foe.statuses, list(foe.marks)) == (("burn",), ["held:Disarmed"])
    foe = edit(table, cure="burn", end_mark="held:Disarmed").foe
    assert (foe.statuses, foe.marks) == ((), {})
    with pytest.raises(Refusal, match="changes nothing"):
        edit(table, cure="burn")


@pytest.mark.parametrize(
    ("status", "faces", "lost", "remains"),
    [
        ("poison", (18,), 0, False),
        ("poison", (10,), 0, True),
        ("poison", (9, 3), 3, True),
        ("bleed", (9,), 1, True),
        ("burn", (9,), 1, True),
        ("scared", (9, 4), 4, True),
    ],
)
def test_enemies_check_with_a_flat_d20_and_every_drain_takes_hp(status, faces, lost, remains):
    table = checked(status, *faces)
    assert (losses(table), bool(table.foe.statuses)) == ([lost], remains)


def test_a_blind_enemy_misses():
    assert checked("blind", 9).do("attack", 9).gm("counterattack", 6).me.hp == 20


def test_a_numb_enemy_rolls_damage_twice_and_keeps_the_lower():
    assert checked("numb", 9).do("attack", 9).gm("counterattack", 6, 2).me.hp == 18


def test_a_manic_enemy_hits_its_own_side():
    table = checked("mania", 9, 5, foes=2)
    assert (losses(table), table.me.hp) == ([0, 5], 20)


def test_a_manic_player_hits_a_standing_party_member_for_weapon_damage():
    table = duel(statuses=("mania",), friends=[hero(), hero(hp=0)])
    action = parse_action({"action": "check_statuses"})
    table.game = resolve(table.game, action, [table.me.id], LoadedDice([9, 7]))
    assert ([each.hp for each in table.party], losses(table)) == ([20, 13, 0], [0])


def test_a_shield_stops_damage_statuses_and_reflections_until_it_is_disabled():
    boss = {"kind": "shielded", "mechanism": "The pylon"}
    table = duel("monk/*", foe={"boss": boss}).do("use_skill", skill="monk/reflect-damage")
    table.do("use_skill", 12, 6, skill="monk/ki-lightning").gm("counterattack", 4)
    assert (losses(table), table.foe.statuses, table.me.hp) == ([0], (), 16)
    edit(table, disable_mechanism=True).do("use_skill", 18, 6, skill="monk/ki-lightning")
    assert (losses(table), table.foe.statuses) == ([6], ("numb",))


def test_a_masterminds_plan_counts_down_after_its_death_unless_it_is_stopped():
    foe = {"boss": {"kind": "mastermind", "plan": "The flood", "countdown": 2}}
    table = next_round(edit(duel(foe=foe), by=-100))
    assert (table.foe.boss.countdown, table.waiting) == (1, [])
    assert next_round(table).prompts[0].text == "The flood: time has run out!"
    assert next_round(next_round(edit(duel(foe=foe), countdown=0))).waiting == []


def test_a_transformer_rises_in_each_form_at_full_hp():
    forms = [dummy(name="Horror", hp=6, armor=2).first_form, dummy(name="Core", hp=1).first_form]
    table = duel(foe={"hp": 3, "boss": {"kind": "transformer", "forms": forms}})
    assert (table.do("attack", 18, 8).foe.name, table.foe.hp) == ("Horror", 6)
    assert table.do("attack", 18, 7).foe.hp == 1
    assert table.do("attack", 18, 3).foe.name == "Core"
    assert table.do("attack", 18, 1).game.fight.is_won


@pytest.mark.parametrize(("accept", "hp"), [(True, 0), (False, 96)])
def test_the_gm_confirms_the_instant_kill_of_a_boss(accept, hp):
    table = duel("scoundrel/*", foe={"boss": {"kind": "big_bad"}})
    table.do("attack", 18, 4, 1).do("finish", 10, skill="scoundrel/assassination")
    assert (table.foe.hp, table.waiting) == (96, ["boss_kill"])
    assert table.gm("settle", prompt=table.prompts[0].id, accept=accept).foe.hp == hp
