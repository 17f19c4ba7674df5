import pytest

from rules.engine.content import Armor
from rules.engine.refusals import Refusal
from tests.heroes import Table, dummy, hero


@pytest.mark.parametrize(("by", "hp"), [(-3, 11), (3, 17), (99, 20), (-99, 0)])
def test_hp_changes_by_an_amount_between_0_and_its_maximum(by, hp):
    assert Table(hero(hp=14)).adjust("hp", by).me.hp == hp


def test_bux_never_go_below_0():
    with pytest.raises(Refusal, match="10 bux, and Mira has 9"):
        Table(hero()).adjust("bux", -10)


def test_two_plus_2_armors_count_for_3():
    pieces = [Armor(name=name, rating=2, equipped=True) for name in ("Mail", "Shield")]
    assert Table(hero(gear=pieces)).do("take_hit", amount=8).me.hp == 15


def test_a_knock_out_clears_statuses_and_ordinary_healing_fails():
    table = Table(hero(hp=5, statuses=("poison",)), hero(name="Oren"))
    table.adjust("hp", -12)
    assert (table.me.hp, table.me.statuses, table.me.standing) == (0, (), "active")
    with pytest.raises(Refusal, match="knocked out"):
        table.adjust("hp", 5)
    with pytest.raises(Refusal, match="knocked out"):
        table.do("use_item", by=1, item="potion", targets=[table.me.id])
    with pytest.raises(Refusal, match="knocked out"):
        table.do("set_status", status="bleed")


def test_a_revive_success_restores_d8_plus_1():
    table = Table(hero(hp=0)).do("revive", 19, 5)
    assert (table.me.hp, table.roll.skill, table.waiting) == (6, "willpower", [])


def test_a_revive_minor_success_costs_a_basic_skill():
    table = Table(hero(hp=0)).do("revive", 12, 1)
    assert (table.me.hp, table.waiting) == (2, ["consequence"])
    table.do("take_consequence", skill="aura")
    assert (table.me.skills["aura"], table.waiting) == (-1, [])


def test_a_consequence_cannot_lower_a_skill_past_minus_3():
    table = Table(hero(hp=0, skills={"aura": -3})).do("revive", 12, 1)
    with pytest.raises(Refusal, match="cannot go any lower"):
        table.do("take_consequence", skill="aura")


def test_a_consequence_forgets_only_a_skill_that_nothing_hangs_on():
    table = Table(hero("knight/flawless-parry", hp=0)).do("revive", 12, 1)
    for kept, why in (("parry", "Forget Flawless Parry first"), ("disarm", "starting skill")):
        with pytest.raises(Refusal, match=why):
            table.do("take_consequence", skill=f"knight/{kept}")
    table.do("take_consequence", skill="knight/flawless-parry")
    assert table.me.crystals["knight"].skills == ("disarm", "parry")


def test_a_consequence_forgets_a_custom_skill():
    table = Table(hero(hp=0)).do("add_custom_skill", skill="bard").do("revive", 12, 1)
    assert table.do("take_consequence", skill="custom/bard").me.custom_skills == {}


def test_a_failed_revive_costs_1_sp_and_the_last_one_is_death_once_confirmed():
    table = Table(hero(hp=0, sp=2)).do("revive", 5)
    assert (table.me.sp, table.me.xp, table.waiting) == (1, 1, [])
    assert table.do("revive", 5).waiting == ["death"]
    assert table.me.standing == "active"
    assert table.do("confirm_death").me.standing == "dead"


def test_the_gm_is_asked_when_everyone_is_down():
    table = Table(hero(hp=0), hero(name="Oren")).adjust("hp", -20, by=1)
    assert table.waiting == ["wipe"]
    table.gm("settle", prompt=table.prompts[0].id, accept=True)
    assert [each.standing for each in table.party] == ["dead", "dead"]


def test_a_rest_in_town_restores_everything():
    me = Table(hero(hp=1, sp=0, statuses=("bleed", "numb"))).do("rest", place="town").me
    assert (me.hp, me.sp, me.statuses) == (20, 17, ())


def test_camping_gives_back_half_rounded_up_and_clears_one_status():
    table = Table(hero(hp=1, max_hp=23, sp=0, statuses=("bleed", "numb"))).do("rest", place="field")
    assert (table.me.hp, table.me.sp, table.waiting) == (13, 9, ["cure"])
    assert table.do("choose_cure", status="numb").me.statuses == ("bleed",)


@pytest.mark.parametrize(
    ("area", "place", "why"),
    [
        ({"safe": False, "restful": False}, "field", "dangerous"),
        ({"restful": False}, "field", "too close to danger"),
        ({}, "town", "no lodging"),
    ],
)
def test_rest_depends_on_the_area_unless_the_gm_overrules(area, place, why):
    table = Table(hero(hp=19)).gm("move_party", place={"id": "a", "name": "Gate", **area})
    with pytest.raises(Refusal, match=why):
        table.do("rest", place=place)
    assert table.do("rest", place=place, waive=True).me.hp == 20


def test_nobody_rests_in_a_fight():
    with pytest.raises(Refusal, match="during a fight"):
        Table(hero(), enemies=[dummy()]).do("rest", place="field")
