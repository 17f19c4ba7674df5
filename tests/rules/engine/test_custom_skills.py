import pytest

from rules.book import book
from rules.engine.refusals import Refusal
from tests.heroes import Table, hero

EPIC_FOR = {
    "big-ears": "sense", "brawler": "melee", "cavern-explorer": "sense", "chef": "tinker",
    "detective": "sense", "good-shepherd": "aura", "informed-traveller": "knowledge",
    "king-speech": "diplomacy", "mountain-climber": "brawn", "prosecutor": "diplomacy",
    "forest-dweller": "sense", "natural-athlete": "brawn", "entomologist": "sense",
    "tundra-explorer": "sense", "executioner": "melee", "bard": "diplomacy",
}  # fmt: skip


def knowing(skill, **more):
    return Table(hero(**more)).do("add_custom_skill", skill=skill)


def test_every_sample_has_a_test():
    assert {*EPIC_FOR, "call-of-the-wild"} == book().custom_skills.keys()


@pytest.mark.parametrize(("slug", "skill"), EPIC_FOR.items())
def test_a_sample_is_epic_only_when_its_story_applies(slug, skill):
    table = knowing(slug)
    assert table.do("roll", 10, 18, skill=skill).roll.kept == 10
    assert table.do("roll", 10, 18, skill=skill, toggles=[f"custom/{slug}"]).roll.kept == 18


def test_call_of_the_wild_summons_a_wolf_for_1_sp():
    table = knowing("call-of-the-wild").do("use_skill", skill="custom/call-of-the-wild")
    me, wolf = table.party
    repertoire = table.game.repertoire(wolf)
    assert (me.sp, wolf.name, wolf.leader, wolf.hp) == (16, "Wolf", me.id, 4)
    assert repertoire.damage_of(repertoire.weapon(None)) == "d6"


@pytest.mark.parametrize(("pool", "left"), [("hp", (9, 5)), ("sp", (5, 9))])
def test_a_chefs_meal_restores_d4_hp_or_sp(pool, left):
    me = knowing("chef", hp=5, sp=5).do("use_skill", 2, 18, 4, skill="custom/chef", pool=pool).me
    assert (me.hp, me.sp) == left


def test_a_written_skill_pays_its_cost_and_takes_effect():
    mend = {
        "name": "Mend",
        "cost": 2,
        "target": "friend",
        "effects": [{"kind": "restore", "amount": "d6+1"}],
    }
    me = knowing(mend, hp=5).do("use_skill", 6, skill="custom/mend").me
    assert (me.hp, me.sp) == (12, 15)


def test_a_written_skill_with_only_a_cost_leaves_the_rest_to_the_gm():
    table = knowing({"name": "Omen", "cost": 3}).do("use_skill", skill="custom/omen")
    assert table.me.sp == 14
    assert "The GM says" in table.told


def test_a_skill_is_held_once_but_can_be_rewritten_or_given_up():
    table = knowing("bard")
    with pytest.raises(Refusal, match="already has Bard"):
        table.do("add_custom_skill", skill="bard")
    table.do("add_custom_skill", skill={"name": "Skald"}, replaces="bard")
    assert list(table.me.custom_skills) == ["skald"]
    assert not table.do("remove_custom_skill", skill="skald").me.custom_skills
