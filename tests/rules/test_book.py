import pytest

from rules.book import book
from rules.engine.effects import Guard
from rules.engine.terms import BASIC_SKILLS, ELEMENTS, STATUSES

CLASSES = {
    "engineer": (7, []),
    "gunslinger": (7, []),
    "knight": (8, []),
    "monk": (8, []),
    "protector": (9, []),
    "sorcerex": (8, []),
    "scoundrel": (8, []),
    "warrior": (9, []),
    "assassin": (9, ["scoundrel", "gunslinger"]),
    "brute": (6, ["knight", "warrior"]),
    "destroyer": (7, ["sorcerex"]),
    "dragoon": (8, ["knight"]),
    "gladiator": (6, ["knight"]),
    "hunter": (6, ["gunslinger", "knight", "scoundrel"]),
    "winterborn": (7, ["sorcerex"]),
}


def shelf(category):
    return [item for item in book().items.values() if item.category == category]


def test_the_book_is_complete():
    assert sum(len(each.skills) for each in book().classes.values()) == 113
    assert len(book().items) == 56
    assert len(book().custom_skills) == 17
    assert len(book().monsters) == 91
    assert sum(len(monster.attacks) for monster in book().monsters.values()) == 128


def test_classes_have_their_skills_and_prerequisites():
    found = {slug: (len(c.skills), list(c.prerequisites)) for slug, c in book().classes.items()}
    assert found == CLASSES


def test_every_class_ends_in_its_mastery():
    assert all(each.skills[-1].mastery for each in book().classes.values())


def test_basic_classes_start_armed_except_the_warrior():
    dice = {s: c.starting_weapon.die for s, c in book().classes.items() if c.starting_weapon}
    assert dice == {
        "engineer": 4, "gunslinger": 6, "knight": 8, "monk": 4,
        "protector": 4, "sorcerex": 4, "scoundrel": 6,
    }  # fmt: skip


def test_six_skills_are_taught_alike_by_two_classes():
    versions = {}
    for each in book().classes.values():
        for skill in each.skills:
            versions.setdefault(skill.slug, []).append(skill.model_dump(exclude={"requires"}))
    shared = {slug: both for slug, both in versions.items() if len(both) > 1}
    assert set(shared) == {"aqua-blast", "energy-punch", "gust", "hunter", "icicle", "recharge"}
    assert all(first == second for first, second in shared.values())


def test_the_shop_sells_a_weapon_for_every_class():
    sold = {weapon.kind for weapon in book().items["basic-weapon"].weapons}
    used = {kind for each in book().classes.values() for kind in each.weapons}
    assert used - sold == {"unarmed", "makeshift"}


def test_every_status_has_a_cure_and_a_guard():
    assert {(i.effects[0].statuses, i.price) for i in shelf("cure")} == {
        ((status,), 6) for status in STATUSES
    }
    assert {(i.effects, i.price) for i in shelf("guard")} == {
        ((Guard(status=status, charges=2),), 3) for status in STATUSES
    }


def test_every_skill_has_a_booster_and_every_element_a_grenade():
    assert {(i.effects[0].skill, i.price) for i in shelf("booster")} == {
        (skill, 15) for skill in BASIC_SKILLS
    }
    assert {(i.effects[0].elements, i.effects[0].dice, i.price) for i in shelf("grenade")} == {
        ((element,), "d6", 6) for element in ELEMENTS
    }


@pytest.mark.parametrize(
    ("slug", "price"),
    [("potion-plus", 25), ("welders-gloves", 22), ("lazarus-tonic", 100), ("basic-airship", 700)],
)
def test_prices(slug, price):
    assert book().items[slug].price == price


@pytest.mark.parametrize(
    ("slug", "power"),
    [("dark-wolf", 9 + 10), ("gull-flock", 11 + 12), ("fire-scorpion", 14 + 7 + 12)],
)
def test_power_is_hp_armor_and_the_highest_die(slug, power):
    assert book().monsters[slug].power == power
