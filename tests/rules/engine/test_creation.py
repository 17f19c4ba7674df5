from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.book import book
from rules.engine.creation import Blueprint, create, most_rolled, surprise
from rules.engine.legality import broken_limit
from rules.engine.refusals import Refusal
from rules.engine.table import HouseRules
from rules.engine.veterans import Veteran, enter
from tests.heroes import Table

STATS = {"grace": 7, "intellect": 1, "might": 10, "spirit": 4}


def made(rules=None, **choices):
    usual = {"name": "Mira", "crystal": "knight", "stats": STATS, "skills": {"melee": 5}}
    return create(book(), Blueprint(**usual | choices), rules or HouseRules())


def test_a_new_character_has_what_the_book_gives():
    new = made()
    assert (new.level, new.xp, new.hp, new.max_hp, new.sp, new.max_sp) == (1, 0, 20, 20, 17, 17)
    assert (new.bux, new.gear["potion"].quantity) == (9, 1)


def test_a_house_rule_takes_sp_from_spirit():
    assert made(HouseRules(sp_from_spirit=True)).max_sp == 14


@pytest.mark.parametrize(
    ("crystal", "skill", "weapons"),
    [
        ("engineer", "design-flaw", [("Worker Gloves", 1, 4)]),
        ("gunslinger", "loud-noises", [("Pistol", 1, 6)]),
        ("knight", "disarm", [("Short Sword", 1, 8)]),
        ("monk", "energy-punch", [("Basic Gloves", 2, 4)]),
        ("protector", "heal", [("Basic Gloves", 2, 4)]),
        ("sorcerex", "recharge", [("Basic Gloves", 2, 4)]),
        ("scoundrel", "con-artist", [("Knife", 1, 6)]),
        ("warrior", "energy-punch", []),
    ],
)
def test_a_crystal_gives_its_starting_skill_and_weapon(crystal, skill, weapons):
    new = made(crystal=crystal)
    held = [each for each in new.gear.values() if each.type == "weapon" and each.equipped]
    assert new.crystals[crystal].skills == (skill,)
    assert [(each.name, each.hands, each.die) for each in held] == weapons


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ({"stats": STATS | {"spirit": 7}}, "10, 7, 4 and 1"),
        ({"skills": {"melee": 4}}, "exactly 5"),
        ({"skills": {"melee": 6}}, "exactly 5"),
        ({"skills": {"aura": 3, "sense": 2}}, "would total 5, but Spirit is 4"),
        ({"crystal": "dragoon"}, "advanced class"),
    ],
)
def test_creation_keeps_its_budget(choices, why):
    with pytest.raises(Refusal, match=why):
        made(**choices)


@given(st.integers())
def test_a_surprise_is_always_legal(seed):
    new = create(book(), surprise(book(), Random(seed)), HouseRules())
    assert broken_limit(book(), new) is None


def test_the_budget_of_points_binds_only_at_creation():
    new = made()
    new.xp = 9
    table = Table(new)
    for _ in range(3):
        table.do("level_up", choice="skill", skill="shoot")
    assert (table.me.level, sum(table.me.skills.values())) == (4, 8)
    assert broken_limit(book(), table.me) is None


@pytest.mark.parametrize(("crystal", "skill"), [("gunslinger", "shoot"), ("sorcerex", "aura")])
def test_a_class_leans_on_what_it_rolls_most(crystal, skill):
    assert most_rolled(book().classes[crystal]) == skill


def veteran(**paper):
    usual = {"name": "Orla", "max_hp": 31, "max_sp": 22, "stats": STATS}
    return enter(book(), Veteran(**usual | {"class_skills": ["knight/parry"]} | paper))


def test_a_veteran_pays_no_price():
    old = veteran(level=4, skills={"melee": 6, "shoot": 2, "aura": -2}, bux=300, hp=9)
    assert (old.level, old.hp, old.max_hp, old.sp, old.bux) == (4, 9, 31, 22, 300)
    assert old.crystals["knight"].skills == ("disarm", "parry")
    assert not old.gear


def test_a_veterans_lines_become_items_and_skills():
    old = veteran(
        items="3 potions\n\n2x Skinguard\nScale Armor\nBrass key: opens the mill",
        custom_skills="big ears\nWhistler: calls birds",
    )
    assert (old.gear["potion"].quantity, old.gear["skinguard"].quantity) == (3, 2)
    assert {(each.type, each.name, each.note) for each in old.gear.values()} >= {
        ("armor", "Scale Armor", ""), ("stack", "Brass key", "opens the mill"),
    }  # fmt: skip
    assert old.custom_skills["big-ears"] == book().custom_skills["big-ears"]
    assert old.custom_skills["whistler"].note == "calls birds"


def test_a_veteran_can_hold_a_fourth_crystal_swapped_out():
    skills = ["knight/disarm", "monk/first-aid", "scoundrel/steal", "dragoon/jump"]
    with pytest.raises(Refusal, match="Mark the others swapped out"):
        veteran(class_skills=skills)
    crystals = veteran(class_skills=skills, swapped_out=["knight"]).crystals
    assert [slug for slug, crystal in crystals.items() if not crystal.active] == ["knight"]


@pytest.mark.parametrize(
    ("paper", "why"),
    [
        ({"max_hp": 51}, "Max HP must be from 1 to 50"),
        ({"skills": {"tinker": 2}}, "Intellect is 1"),
        ({"class_skills": []}, "needs an active Class Crystal"),
        ({"class_skills": ["knight/flawless-parry"]}, "needs Parry first"),
        ({"class_skills": ["dragoon/jump"]}, "needs Knight first"),
        ({"class_skills": ["knight/juggling"]}, "no skill called"),
        ({"items": "x" * 61}, "at most 60 letters"),
    ],
)
def test_a_veteran_keeps_every_limit(paper, why):
    with pytest.raises(Refusal, match=why):
        veteran(**paper)
