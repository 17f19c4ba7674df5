from random import Random

import pytest

from rules.book import book
from rules.engine.creation import create, surprise
from rules.engine.crystals import forgettable, is_mastered, road_to, xp_short_of
from rules.engine.growth import reach_of
from rules.engine.refusals import Refusal
from rules.engine.table import HouseRules
from tests.heroes import Table, hero

THREE = ("knight/*", "monk/*", "scoundrel/*")


def rich(*known):
    return Table(hero(*known, xp=300))


def learn(table, skill):
    return table.do("level_up", choice="class_skill", skill=skill)


def take(table, crystal, **more):
    return table.do("level_up", choice="crystal", crystal=crystal, **more)


def weapons(table):
    return sorted(each.name for each in table.me.gear.values() if each.type == "weapon")


def test_a_new_skill_connects_to_a_known_one():
    table = rich()
    with pytest.raises(Refusal, match="needs Parry first"):
        learn(table, "knight/flawless-parry")
    learn(learn(table, "knight/parry"), "knight/flawless-parry")
    assert table.me.crystals["knight"].skills == ("disarm", "parry", "flawless-parry")


@pytest.mark.parametrize(
    ("skill", "why"),
    [
        ("knight/disarm", "already knows"),
        ("knight/earthquake", "is the mastery"),
        ("knight/juggling", "no skill called"),
        ("monk/first-aid", "no Monk crystal"),
    ],
)
def test_what_cannot_be_learned_says_why(skill, why):
    with pytest.raises(Refusal, match=why):
        learn(rich(), skill)


def test_the_mastery_comes_after_all_the_others():
    others = ("help-the-helpless", "feint", "double-cut", "flawless-parry", "wind-blade")
    table = rich(*(f"knight/{slug}" for slug in others))
    assert not is_mastered(book(), table.me, "knight")
    assert "masters the Knight crystal" in learn(table, "knight/earthquake").told
    assert is_mastered(book(), table.me, "knight")


def test_skills_are_known_reachable_or_locked():
    reach = reach_of(book(), hero(), "knight")
    assert [reach[s] for s in ("disarm", "parry", "flawless-parry", "earthquake")] == [
        "known", "reachable", "locked", "locked",
    ]  # fmt: skip


def test_a_new_crystal_needs_every_active_one_mastered():
    with pytest.raises(Refusal, match="Master Monk first"):
        take(rich("knight/*", "monk"), "warrior")


def test_a_basic_crystal_brings_its_first_skill_and_its_weapon():
    table = take(rich("knight/*"), "gunslinger")
    assert table.me.crystals["gunslinger"].skills == ("loud-noises",)
    assert (table.me.level, weapons(table)) == (2, ["Pistol", "Short Sword"])


def test_an_advanced_crystal_brings_no_weapon():
    assert weapons(take(rich("knight/*"), "dragoon")) == ["Short Sword"]


def test_one_missing_prerequisite_closes_an_advanced_class():
    with pytest.raises(Refusal, match="Master Warrior first"):
        take(rich("knight/*"), "brute")


def test_a_fourth_crystal_takes_the_place_of_another():
    table = rich(*THREE)
    with pytest.raises(Refusal, match="At most 3"):
        take(table, "warrior")
    take(table, "warrior", replace="knight")
    assert {slug for slug, it in table.me.crystals.items() if it.active} == {
        "monk",
        "scoundrel",
        "warrior",
    }


def test_a_resting_crystal_remembers_its_skills_but_is_off():
    table = take(rich(*THREE), "warrior", replace="knight")
    repertoire = table.game.repertoire(table.me)
    assert len(table.me.crystals["knight"].skills) == 8
    assert repertoire.damage_of(repertoire.weapon(None)) == "d4"
    with pytest.raises(Refusal, match="swapped out"):
        table.do("use_skill", skill="knight/disarm")


def test_a_swapped_out_prerequisite_counts():
    table = rich(*THREE).do("set_crystal", crystal="knight", state="inactive")
    assert take(table, "dragoon").me.crystals["dragoon"].active


def test_bringing_a_crystal_back_costs_a_level_and_gives_no_second_weapon():
    table = rich(*THREE).do("set_crystal", crystal="knight", state="inactive")
    before = weapons(table)
    take(table, "knight")
    assert (table.me.level, weapons(table)) == (2, before)
    assert "knight/earthquake" in table.game.repertoire(table.me).skills


@pytest.mark.parametrize(
    ("known", "crystal", "free"),
    [
        (["sorcerex/*"], "winterborn", {"aqua-blast", "gust", "icicle"}),
        (["sorcerex/*"], "protector", {"recharge"}),
        (["scoundrel/*", "gunslinger/*"], "assassin", {"hunter"}),
    ],
)
def test_a_skill_that_two_classes_share_comes_free(known, crystal, free):
    table = take(rich(*known), crystal)
    assert set(table.me.crystals[crystal].credited) == free
    assert table.me.level == 2


def test_copies_of_a_skill_do_not_stack():
    table = take(rich("monk/*"), "warrior")
    names = [skill.name for skill in table.game.repertoire(table.me).skills.values()]
    assert names.count("Energy Punch") == 1


def test_only_the_tips_of_a_tree_can_be_forgotten():
    assert set(forgettable(book(), hero("knight/flawless-parry", "knight/feint"))) == {
        "knight/flawless-parry", "knight/feint",
    }  # fmt: skip
    assert set(forgettable(book(), hero("knight/*"))) == {"knight/earthquake"}
    assert not forgettable(book(), hero("knight"))


def test_forgetting_a_mastery_keeps_the_class_that_it_opened():
    table = take(rich("knight/*"), "dragoon")
    table.do("set_skill", skill="knight/earthquake", known=False)
    assert table.me.crystals["dragoon"].active


@pytest.mark.parametrize(
    ("known", "change", "why"),
    [
        (["knight"], {"crystal": "knight", "state": "removed"}, "needs an active Class Crystal"),
        (["knight"], {"crystal": "brute"}, "needs Warrior"),
        (THREE, {"crystal": "warrior"}, "At most 3"),
    ],
)
def test_the_gm_cannot_break_a_limit_on_crystals(known, change, why):
    with pytest.raises(Refusal, match=why):
        rich(*known).do("set_crystal", **change)


def test_a_choice_is_kept_on_the_sheet():
    table = rich("gladiator").do("choose", skill="gladiator/dominus", value="The Red Queen")
    assert table.me.choices == {"dominus": "The Red Queen"}


def test_a_region_is_one_of_the_three():
    table, skill = rich("brute/wilderness-savagery"), "brute/wilderness-savagery"
    with pytest.raises(Refusal, match="Flatlands, Woodlands, Depths"):
        table.do("choose", skill=skill, value="Moon")
    assert (
        table.do("choose", skill=skill, value="Depths").me.choices["wilderness-savagery"]
        == "Depths"
    )


# A tree of n skills takes n - 1 levels, and each crystal after the first takes one more.
# Gunslinger has 7 skills; Knight, Scoundrel and Sorcerex have 8; Warrior has 9.
@pytest.mark.parametrize(
    ("start", "goal", "levels"),
    [
        ("scoundrel", "assassin", 7 + 7 + 1),
        ("knight", "brute", 7 + 9 + 1),
        ("sorcerex", "destroyer", 7 + 1),
        ("knight", "dragoon", 7 + 1),
        ("knight", "gladiator", 7 + 1),
        ("gunslinger", "hunter", 6 + 8 + 8 + 1),
        ("sorcerex", "winterborn", 7 + 1),
        ("monk", "hunter", 7 + 7 + 8 + 8 + 1),
    ],
)
def test_a_new_character_levels_into_each_advanced_class(start, goal, levels):
    blueprint = surprise(book(), Random(1)).model_copy(update={"crystal": start})
    table = Table(create(book(), blueprint, HouseRules()))
    road = road_to(book(), table.me, goal)
    assert sum(step.levels for step in road) == levels

    def fail_thrice():
        for _ in range(3):
            table.do("roll", 2, skill="sense")
        return table

    for step in road:
        if step.take:
            active = [slug for slug, crystal in table.me.crystals.items() if crystal.active]
            take(fail_thrice(), step.crystal.slug, replace=active[0] if active[2:] else None)
        for skill in step.skills:
            learn(fail_thrice(), f"{step.crystal.slug}/{skill.slug}")
    assert (table.me.level, table.me.xp) == (1 + levels, 0)
    assert table.me.crystals[goal].active
    assert road_to(book(), table.me, goal) == []


@pytest.mark.parametrize(("xp", "short"), [(2, 8 * 3 - 2), (30, 0)])
def test_the_xp_to_a_goal_is_3_a_level_less_what_is_banked(xp, short):
    me = hero("sorcerex", xp=xp)
    assert xp_short_of(me, road_to(book(), me, "winterborn")) == short
