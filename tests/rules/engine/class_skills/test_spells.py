"""Skills that harm enemies by themselves."""

import pytest

from rules.engine.refusals import Refusal
from rules.engine.terms import ELEMENTS
from tests.arsenal import duel, everyone, losses, next_round, proves
from tests.heroes import Table, hero

OPPOSED_BY = {
    "earth": "air", "air": "earth", "fire": "ice", "ice": "fire",
    "water": "lightning", "lightning": "water", "holy": "dark", "dark": "holy",
}  # fmt: skip
COLUMNS = ("skill", "rolled", "sp", "die", "element", "status", "targets")
# With several targets, the cost is for three of them.
SPELLS = [
    ("knight/earthquake", "melee", 3, 6, "earth", None, 3),
    ("monk/energy-punch", "aura", 0, 4, None, None, 1),
    ("monk/soul-punch", "aura", 1, 4, "holy", None, 1),
    ("monk/ki-lightning", "aura", 2, 6, "lightning", "numb", 1),
    ("monk/ki-storm", "aura", 6, 6, "lightning", "numb", 3),
    ("sorcerex/dirt-clod", "aura", 1, 6, "earth", None, 1),
    ("sorcerex/burn", "aura", 1, 6, "fire", "burn", 1),
    ("sorcerex/aqua-blast", "aura", 1, 6, "water", None, 1),
    ("sorcerex/icicle", "aura", 1, 6, "ice", None, 1),
    ("sorcerex/bolt", "aura", 1, 6, "lightning", None, 1),
    ("sorcerex/dark-fury", "aura", 6, 8, "dark", None, 3),
    ("warrior/energy-punch", "aura", 0, 4, None, None, 1),
    ("warrior/energy-blast", "aura", 2, 8, None, None, 1),
    ("warrior/blast-radius", "aura", 6, 8, None, None, 3),
    ("warrior/burning-blast", "aura", 2, 6, "fire", "burn", 1),
    ("destroyer/jolt", "aura", 2, 8, "lightning", None, 1),
    ("destroyer/storm", "aura", 6, 8, "lightning", None, 3),
    ("destroyer/fireball", "shoot", 2, 8, "fire", "burn", 1),
    ("destroyer/inferno", "aura", 11, 12, None, "burn", 3),
    ("dragoon/fire-breath", None, 1, 6, "fire", "burn", 1),
    ("dragoon/fire-breadth", None, 3, 6, "fire", "burn", 3),
    ("dragoon/thunderstrike", "aura", 3, 8, "lightning", None, 3),
    ("winterborn/aqua-blast", "aura", 1, 6, "water", None, 1),
    ("winterborn/aquatic-wave", "aura", 3, 6, "water", None, 3),
    ("winterborn/icicle", "aura", 1, 6, "ice", None, 1),
    ("winterborn/ice-wave", "aura", 3, 6, "ice", None, 3),
    ("winterborn/twister", None, 12, 10, None, None, 3),
]
PIERCING = {"sorcerex/icicle", "winterborn/icicle", "winterborn/ice-wave"}


@pytest.mark.parametrize(COLUMNS, SPELLS)
def test_a_spell_has_its_cost_die_element_and_status(
    skill, rolled, sp, die, element, status, targets
):
    protections = [OPPOSED_BY[element]] if element else ELEMENTS
    table = duel(skill, foes=3, foe={"armor": 1, "elements": protections})
    aim, d20 = {"skill": skill, "targets": everyone(table)[:targets]}, [18] if rolled else []
    with pytest.raises(Refusal, match=f"A d{die} has no face"):
        table.do("use_skill", *d20, die + 1, **aim)
    table.do("use_skill", *d20, die, 4, **aim)
    damage = die + (2 if element else 0) - (0 if skill in PIERCING else 1)
    assert losses(table) == [damage] * targets + [0] * (3 - targets)
    assert table.enemies[targets - 1].statuses == ((status,) if status else ())
    assert [fact.roll.skill for fact in table.game.facts if fact.roll] == [rolled] * len(d20)
    assert (table.me.sp, table.waiting) == (17 - sp, [])


@pytest.mark.parametrize(COLUMNS, [row for row in SPELLS if row[1]])
def test_a_failed_spell_is_paid_for_and_draws_one_counterattack(
    skill, rolled, sp, die, element, status, targets
):
    table = duel(skill, foes=3)
    table.do("use_skill", 9, skill=skill, targets=everyone(table)[:targets])
    assert (losses(table), table.foe.statuses) == ([0, 0, 0], ())
    assert (table.me.sp, table.me.xp, table.waiting) == (17 - sp, 1, ["counterattack"])


@pytest.mark.parametrize(COLUMNS, SPELLS)
def test_a_spell_reports_its_damage_to_enemies_on_paper(
    skill, rolled, sp, die, element, status, targets
):
    d20 = [18] if rolled else []
    table = Table(hero(skill)).do("use_skill", *d20, die, 4, skill=skill, count=targets)
    assert f"deals {die} {element.title() if element else 'damage'}" in table.told
    assert not status or f"causes {status.title()}" in table.told
    assert table.me.sp == 17 - sp


@proves("sorcerex/bolt")
def test_bolt_numbs_on_a_1_of_the_d4(skill):
    assert duel(skill).do("use_skill", 18, 3, 1, skill=skill).foe.statuses == ("numb",)
    assert duel(skill).do("use_skill", 18, 3, 2, skill=skill).foe.statuses == ()


@proves("destroyer/inferno")
def test_a_minor_inferno_rolls_a_d6_and_burns_nobody(skill):
    table = duel(skill, foes=2)
    with pytest.raises(Refusal, match="A d6 has no face"):
        table.do("use_skill", 17, 7, skill=skill)
    assert losses(table.do("use_skill", 17, 6, skill=skill)) == [6, 6]
    assert table.foe.statuses == ()


@proves("dragoon/fire-breadth")
def test_fire_breadth_reaches_four_enemies(skill):
    table = duel(skill, foes=5)
    with pytest.raises(Refusal, match="reaches 4 targets"):
        table.do("use_skill", 2, skill=skill, targets=everyone(table))
    table.do("use_skill", 2, skill=skill, targets=everyone(table)[1:])
    assert (losses(table), table.me.sp) == ([0, 2, 2, 2, 2], 13)


@proves("monk/divine-wave")
def test_divine_wave_harms_every_enemy_and_heals_every_ally_without_a_roll(skill):
    friends = [hero(name="Bram", hp=5), hero(name="Yuna", hp=0)]
    table = duel(skill, hp=10, foes=2, foe={"elements": ["dark"]}, friends=friends)
    table.do("use_skill", 4, 6, skill=skill)
    assert losses(table) == [4 - 1 + 2] * 2
    assert ([each.hp for each in table.party], table.me.sp) == ([16, 11, 0], 12)


@proves("gunslinger/barrage")
def test_the_player_splits_the_damage_of_a_barrage(skill):
    table = duel(skill, foes=3, foe={"armor": 2}).do("use_skill", 12, 15, skill=skill)
    assert (table.roll.skill, table.me.sp, table.waiting) == ("shoot", 12, ["split"])
    first, second, _ = everyone(table)
    with pytest.raises(Refusal, match="exactly 17"):
        table.do("split", shares={first: 18})
    table.do("split", shares={first: 10, second: 7})
    # The mastery comes after Sharpshooter, so armor takes nothing off.
    assert (losses(table), table.waiting) == ([10, 7, 0], ["counterattack"])


@pytest.mark.parametrize(
    ("skill", "sp", "targets"), [("destroyer/mist-blast", 3, 1), ("destroyer/fog", 6, 2)]
)
def test_mist_blinds_without_a_roll(skill, sp, targets):
    table = duel(skill, foes=3)
    table.do("use_skill", skill=skill, targets=everyone(table)[:targets])
    assert [each.statuses for each in table.enemies] == [("blind",)] * targets + [()] * (
        3 - targets
    )
    assert (table.me.sp, table.waiting) == (17 - sp, [])


@proves("warrior/sunlight")
def test_sunlight_blinds_each_enemy_on_5_or_more(skill):
    table = duel(skill, foes=3)
    table.do("use_skill", 4, 5, 8, skill=skill, targets=everyone(table))
    assert [each.statuses for each in table.enemies] == [(), ("blind",), ("blind",)]
    assert table.me.sp == 14


@proves("scoundrel/feeling-lucky")
def test_a_d12_picks_the_status(skill):
    tables = [duel(skill).do("use_skill", face, skill=skill) for face in range(1, 13)]
    assert ["".join(each.foe.statuses) for each in tables] == [
        "bleed", "blind", "burn", "mania", "numb", "poison", "scared", "", "", "", "", "",
    ]  # fmt: skip
    assert {each.me.sp for each in tables} == {16}


def gathered(skill):
    table = duel(skill, foes=2, friends=[hero(name="Bram")]).do("use_skill", skill=skill)
    for _ in range(2):
        assert (table.me.sp, losses(table)) == (12, [0, 0])
        with pytest.raises(Refusal, match="gathering"):
            next_round(table).do("use_skill", 18, 20, 20, skill=skill)
    return next_round(table)


@pytest.mark.parametrize(
    ("skill", "dice", "enemies_lose", "party_has"),
    [
        ("warrior/devastation", (18, 20, 11), 31, [20, 20]),
        ("warrior/devastation", (10, 20, 11), 20, [20, 20]),
        ("warrior/devastation", (9, 10), 10, [20, 10]),
    ],
)
def test_devastation_is_paid_at_once_and_released_on_the_fourth_turn(
    skill, dice, enemies_lose, party_has
):
    table = gathered(skill).do("use_skill", *dice, skill=skill)
    assert (table.game.fight.round, table.me.sp, table.me.marks) == (4, 12, {})
    assert losses(table) == [enemies_lose] * 2
    assert [each.hp for each in table.party] == party_has


@proves("warrior/devastation")
def test_a_knock_out_cancels_devastation(skill):
    table = duel(skill).do("use_skill", skill=skill).do("take_hit", amount=20)
    assert table.me.marks == {}
