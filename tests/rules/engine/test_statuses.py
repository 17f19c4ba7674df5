import pytest

from rules.engine.terms import STATUSES
from tests.heroes import Table, hero


@pytest.mark.parametrize(
    ("status", "skill"),
    [
        *((status, "resilience") for status in ("bleed", "blind", "burn", "poison")),
        *((status, "willpower") for status in ("mania", "numb", "scared")),
    ],
)
def test_a_success_clears_a_status(status, skill):
    table = Table(hero(statuses=(status,))).do("check_statuses", 18)
    assert (table.roll.skill, table.me.statuses) == (skill, ())


def test_a_minor_success_leaves_a_status_without_effect():
    me = Table(hero(statuses=STATUSES)).do("check_statuses", *[12] * 7).me
    assert (me.statuses, me.activated, me.hp, me.sp) == (STATUSES, (), 20, 17)


@pytest.mark.parametrize(
    ("status", "hp", "sp"),
    [("bleed", 19, 17), ("burn", 20, 16), ("poison", 17, 17), ("scared", 20, 14)],
)
def test_a_fail_drains(status, hp, sp):
    me = Table(hero(statuses=(status,))).do("check_statuses", 5, 3).me
    assert (me.hp, me.sp, me.xp, me.statuses) == (hp, sp, 1, (status,))


def test_numb_is_checked_first_and_makes_later_checks_tragic():
    me = Table(hero(statuses=("bleed", "numb"))).do("check_statuses", 5, 19, 4).me
    assert (me.activated, me.hp) == (("numb",), 19)


def test_numb_lasts_until_its_next_check():
    table = Table(hero(statuses=("numb",))).do("check_statuses", 5)
    assert table.do("roll", 19, 11, skill="sense").roll.kept == 11
    assert table.do("check_statuses", 12).do("roll", 19, 11, skill="sense").roll.kept == 19


def test_blind_fails_sense_outside_a_fight_without_xp():
    table = Table(hero(statuses=("blind",), activated=("blind",))).do("roll", skill="sense")
    assert (table.roll.outcome, table.me.xp) == ("fail", 0)


def test_mania_alone_turns_ones_own_weapon_on_oneself():
    assert Table(hero(statuses=("mania",))).do("check_statuses", 5, 7).me.hp == 13


def test_checks_stop_at_a_knock_out():
    me = Table(hero(hp=1, statuses=("bleed", "scared"))).do("check_statuses", 5).me
    assert (me.hp, me.sp, me.statuses) == (0, 17, ())


def test_a_new_area_calls_for_checks():
    table = Table(hero(statuses=("poison",)), hero(name="Oren")).gm("move_party")
    assert [each.checks_due for each in table.party] == [True, False]
    assert not table.do("check_statuses", 12).me.checks_due


@pytest.mark.parametrize(
    ("action", "fields"), [("move_party", {}), ("start_fight", {"enemies": ["dark-wolf"]})]
)
def test_an_areas_checks_are_not_dodged_by_moving_on(action, fields):
    table = Table(hero(statuses=("poison",))).gm("move_party").gm(action, 12, **fields)
    assert table.told.count("Resilience against Poison") == 1
