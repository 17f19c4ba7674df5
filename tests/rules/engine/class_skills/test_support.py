"""Skills that heal, protect or arm, and those whose outcome is the GM's."""

import pytest

from rules.engine.refusals import Confirm, Refusal
from tests.arsenal import duel, losses, proves
from tests.heroes import Table, hero


def with_bram(skill, **bram):
    table = duel(skill, hp=10, friends=[hero(name="Bram", **bram)])
    return table, {"skill": skill, "targets": [table.party[1].id]}


@pytest.mark.parametrize(
    ("skill", "sp", "die", "pool"),
    [
        ("monk/first-aid", 1, 8, "hp"),
        ("monk/greater-recovery", 3, 8, "hp"),
        ("protector/heal", 1, 4, "hp"),
        ("protector/heal-plus", 2, 10, "hp"),
        ("protector/recharge", 0, 8, "sp"),
        ("sorcerex/recharge", 0, 8, "sp"),
    ],
)
def test_healing_restores_one_die_without_a_roll(skill, sp, die, pool):
    table, aim = with_bram(skill, hp=3, sp=3, statuses=("burn", "poison"))
    with pytest.raises(Refusal, match=f"A d{die} has no face"):
        table.do("use_skill", die + 1, **aim)
    bram = table.do("use_skill", die, **aim).party[1]
    assert (getattr(bram, pool), table.me.sp, table.waiting) == (3 + die, 17 - sp, [])
    assert bram.statuses == (() if skill == "monk/greater-recovery" else ("burn", "poison"))
    table, aim = with_bram(skill, hp=0)
    with pytest.raises(Refusal, match="Bram is knocked out"):
        table.do("use_skill", die, **aim)


@proves("protector/heal-all")
def test_heal_all_rolls_one_d4_and_costs_1_sp_a_character(skill):
    table = duel(skill, hp=10, friends=[hero(hp=5), hero(hp=19)]).do("use_skill", 3, skill=skill)
    assert ([each.hp for each in table.party], table.me.sp) == ([13, 8, 20], 14)


@proves("protector/wellness")
def test_wellness_removes_the_one_status_chosen(skill):
    table, aim = with_bram(skill, statuses=("burn", "poison"))
    with pytest.raises(Refusal, match="Burn or Poison"):
        table.do("use_skill", **aim)
    table.do("use_skill", status="poison", **aim)
    assert (table.party[1].statuses, table.me.sp) == (("burn",), 16)


@pytest.mark.parametrize(
    ("skill", "sp", "dice", "hp"),
    [
        ("engineer/surgeon", 1, (18, 12), 12),
        ("engineer/surgeon", 1, (10, 4), 4),
        ("engineer/surgeon", 1, (9,), 0),
        ("protector/revival", 3, (18,), 5),
        ("protector/revival", 3, (10,), 1),
        ("protector/revival", 3, (9,), 0),
        ("protector/phoenix", 6, (), 20),
    ],
)
def test_a_revival_is_only_for_the_knocked_out(skill, sp, dice, hp):
    table, aim = with_bram(skill, hp=0)
    table.do("use_skill", *dice, **aim)
    assert (table.party[1].hp, table.me.sp) == (hp, 17 - sp)
    assert not dice or table.roll.skill == ("tinker" if "surgeon" in skill else "aura")
    table, aim = with_bram(skill, hp=1)
    with pytest.raises(Refusal, match="knocked out"):
        table.do("use_skill", *dice, **aim)


@pytest.mark.parametrize(
    ("skill", "face", "after_hp", "after_sp"),
    [("warrior/battle-rage", 8, 5, 5 + 8), ("warrior/power-up", 8, 5 + 8 + 1, 5 - 3)],
)
def test_a_warrior_recovers_only_in_a_fight(skill, face, after_hp, after_sp):
    me = duel(skill, hp=5, sp=5).do("use_skill", face, skill=skill).me
    assert (me.hp, me.sp) == (after_hp, after_sp)
    with pytest.raises(Confirm, match="only in a fight"):
        Table(hero(skill, hp=5, sp=5)).do("use_skill", face, skill=skill)


@pytest.mark.parametrize(
    ("skill", "face", "taken"),
    [("protector/wall", 18, 0), ("protector/wall", 10, 2), ("protector/wall", 9, 5)],
)
def test_a_wall_stops_or_halves_the_next_attack_only(skill, face, taken):
    table, aim = with_bram(skill)
    table.do("use_skill", face, **aim)
    assert (table.roll.skill, table.me.sp) == ("aura", 16)
    swipe = {"enemy": table.foe.id, "targets": aim["targets"]}
    assert table.gm("enemy_attack", 5, **swipe).party[1].hp == 20 - taken
    assert table.gm("enemy_attack", 5, **swipe).party[1].hp == 20 - taken - 5


@proves("protector/wall-plus")
def test_wall_plus_covers_several_at_1_sp_each(skill):
    table = duel(skill, friends=[hero(), hero()])
    table.do("use_skill", 18, skill=skill, targets=[each.id for each in table.party[:2]])
    assert [list(each.marks) for each in table.party] == [["wall"], ["wall"], []]
    assert table.me.sp == 15


@proves("monk/reflect-damage")
def test_the_next_attack_hurts_both_the_monk_and_the_attacker(skill):
    table = duel(skill, foe={"armor": 3}).do("use_skill", skill=skill)
    table.gm("enemy_attack", 5, enemy=table.foe.id)
    assert (table.me.sp, table.me.hp, losses(table)) == (15, 15, [5])
    assert losses(table.gm("enemy_attack", 5, enemy=table.foe.id)) == [5]


@pytest.mark.parametrize(
    ("skill", "sp", "face", "die", "attack", "statuses", "outlasts_the_fight"),
    [
        ("engineer/makeshift-weapon", 1, 18, 8, "melee", (), True),
        ("engineer/makeshift-weapon", 1, 10, 6, "melee", (), True),
        ("engineer/makeshift-projectile", 1, 18, 8, "shoot", (), True),
        ("engineer/makeshift-projectile", 1, 10, 6, "shoot", (), True),
        ("winterborn/ice-hammer", 0, 18, 8, "melee", ("numb",), False),
        ("winterborn/ice-hammer", 0, 10, 6, "melee", (), False),
    ],
)
def test_a_made_weapon_is_wielded_until_it_expires(
    skill, sp, face, die, attack, statuses, outlasts_the_fight
):
    table = duel(skill)
    carried = len(table.me.gear)
    assert len(table.do("use_skill", 9, skill=skill).me.gear) == carried
    table.do("use_skill", face, skill=skill)
    with pytest.raises(Refusal, match=f"A d{die} has no face"):
        table.do("attack", 18, die + 1)
    table.do("attack", 18, die)
    assert (table.roll.skill, losses(table), table.foe.statuses) == (attack, [die], statuses)
    assert table.me.sp == 17 - 2 * sp
    assert len(table.gm("end_fight").me.gear) == carried + outlasts_the_fight
    assert len(table.do("rest", place="field").me.gear) == carried


@pytest.mark.parametrize(
    ("skill", "sp", "rolled"),
    [
        ("engineer/inventor", 5, "tinker"),
        ("gunslinger/loud-noises", 0, None),
        ("gunslinger/beyond-sight", 0, None),
        ("knight/disarm", 0, "melee"),
        ("knight/wind-blade", 1, "movement"),
        ("sorcerex/gust", 1, "aura"),
        ("winterborn/gust", 1, "aura"),
        ("warrior/teleport", 1, "aura"),
        ("hunter/extra-sense", 0, None),
    ],
)
def test_a_skill_whose_outcome_is_the_gms_still_pays_and_rolls(skill, sp, rolled):
    table = duel(skill).do("use_skill", 12, skill=skill)
    assert [fact.roll.skill for fact in table.game.facts if fact.roll] == [rolled] * bool(rolled)
    assert (table.me.sp, losses(table)) == (17 - sp, [0])
    assert table.waiting == ["counterattack"] * bool(rolled)
    assert "The GM says what comes of" in table.told
