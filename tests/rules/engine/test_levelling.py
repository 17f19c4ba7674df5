import pytest

from rules.engine.growth import Offers
from rules.engine.refusals import NeedsDie, Refusal
from tests.heroes import Table, dummy, hero


def ready(*known, **more):
    return Table(hero(*known, **{"xp": 3} | more))


def test_a_level_costs_3_xp_and_keeps_the_rest():
    me = ready(xp=7).do("level_up", choice="skill", skill="melee").me
    assert (me.level, me.xp) == (2, 4)


def test_2_xp_are_not_enough():
    with pytest.raises(Refusal, match="takes 3 XP, and Mira has 2"):
        ready(xp=2).do("level_up", choice="skill", skill="melee")


def test_the_third_xp_does_not_level_up_by_itself():
    table = ready(xp=2).do("roll", 5, skill="melee")
    assert (table.me.level, table.me.xp) == (1, 3)
    assert "level-up is ready" in table.told


def test_nobody_levels_up_in_a_fight():
    with pytest.raises(Refusal, match="until the fight is over"):
        Table(hero(xp=3), enemies=[dummy()]).do("level_up", choice="skill", skill="melee")


def test_a_waived_level_costs_no_xp_and_says_so():
    table = ready(xp=1).do("level_up", choice="skill", skill="melee", waive=True)
    assert (table.me.level, table.me.xp) == (2, 1)
    assert "waived" in table.told


def test_d4_raises_hp_and_its_maximum():
    table = ready(hp=12).do("level_up", 3, choice="hp")
    assert (table.me.hp, table.me.max_hp) == (15, 23)
    assert "reaches level 2: +3 max HP" in table.told


def test_d4_raises_sp_and_its_maximum():
    me = ready(sp=5).do("level_up", 4, choice="sp").me
    assert (me.sp, me.max_sp) == (9, 21)


def test_a_real_d4_is_asked_for():
    with pytest.raises(NeedsDie) as asked:
        ready().do("level_up", choice="hp")
    assert asked.value.sides == 4


@pytest.mark.parametrize("pool", ["hp", "sp"])
def test_a_pool_stops_at_50_and_is_then_closed(pool):
    table = ready(xp=6, **{pool: 49}).do("level_up", 4, choice=pool)
    assert getattr(table.me, pool) == getattr(table.me, f"max_{pool}") == 50
    with pytest.raises(Refusal, match="already 50"):
        table.do("level_up", 4, choice=pool)


def test_more_hp_is_no_way_to_revive():
    with pytest.raises(Refusal, match="must be revived"):
        ready(hp=0).do("level_up", 4, choice="hp")


def test_a_basic_skill_rises_by_1():
    assert (
        ready(skills={"melee": 5}).do("level_up", choice="skill", skill="melee").me.skills["melee"]
        == 6
    )


@pytest.mark.parametrize(
    ("skills", "skill", "why"),
    [({"melee": 6}, "melee", "limit of 6"), ({"aura": 3, "sense": 1}, "willpower", "total 4")],
)
def test_a_basic_skill_stays_within_6_and_its_stat(skills, skill, why):
    with pytest.raises(Refusal, match=why):
        ready(skills=skills).do("level_up", choice="skill", skill=skill)


def test_a_negative_skill_can_recover_under_a_full_stat():
    table = ready(skills={"tinker": 1, "knowledge": -1})
    assert table.do("level_up", choice="skill", skill="knowledge").me.skills["knowledge"] == 0


def test_shifting_stats_leaves_hp_and_sp_alone():
    me = ready().do("level_up", choice="stats", raise_stat="grace", lower_stat="might").me
    assert (me.stats["grace"], me.stats["might"], me.max_hp, me.max_sp) == (8, 9, 20, 17)


@pytest.mark.parametrize(
    ("up", "down", "why"),
    [
        ("might", "grace", "limit of 10"),
        ("grace", "intellect", "below 1"),
        ("grace", "grace", "another"),
    ],
)
def test_stats_stay_from_1_to_10(up, down, why):
    with pytest.raises(Refusal, match=why):
        ready().do("level_up", choice="stats", raise_stat=up, lower_stat=down)


def test_lowering_a_full_stat_asks_which_skill_drops():
    table = ready(skills={"aura": 3, "sense": 1, "melee": 1})
    shift = {"choice": "stats", "raise_stat": "grace", "lower_stat": "spirit"}
    for unfit in (None, "willpower", "melee"):
        with pytest.raises(Refusal, match="Choose a Spirit skill"):
            table.do("level_up", **shift, lower_skill=unfit)
    me = table.do("level_up", **shift, lower_skill="sense").me
    assert (me.stats["spirit"], me.skills["aura"], me.skills["sense"]) == (3, 3, 0)


def test_no_skill_drops_while_the_stat_still_covers_them():
    shift = {
        "choice": "stats",
        "raise_stat": "grace",
        "lower_stat": "spirit",
        "lower_skill": "aura",
    }
    assert ready(skills={"aura": 3}).do("level_up", **shift).me.skills["aura"] == 3


def test_the_offers_show_each_result_or_why_it_is_closed():
    table = ready("knight/parry", hp=48, sp=50, skills={"aura": 3, "sense": 1})
    offers = Offers(table.game, table.me)
    assert (offers.pools["hp"].least, offers.pools["hp"].most) == (49, 50)
    assert offers.pools["sp"].why_not == "Max SP is already 50."
    assert {skill for skill, why in offers.skills.items() if why} == {"willpower", "aura", "sense"}
    assert {skill.name for _, skill in offers.class_skills} == {
        "Help the Helpless", "Feint", "Double-Cut", "Flawless Parry", "Wind Blade",
    }  # fmt: skip
    assert offers.skills_to_shed("spirit") == ["aura", "sense"]
    assert offers.skills_to_shed("might") == []
    assert offers.why_no_crystal == "Master Knight first."


def test_a_mastered_knight_is_offered_the_basic_classes_and_the_two_that_follow():
    table = ready("knight/*")
    offers = Offers(table.game, table.me)
    advanced = {each.name for each, why in offers.crystals if each.prerequisites and not why}
    assert advanced == {"Dragoon", "Gladiator"}
    assert sum(not why for _, why in offers.crystals) == 7 + 2
    assert not offers.class_skills
