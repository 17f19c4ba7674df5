import pytest

from rules.book import book
from rules.describe import (
    cost_of,
    describe,
    describe_armor,
    describe_attack,
    describe_mark,
    describe_weapon,
)
from rules.engine.content import Armor, MonsterAttack, Weapon
from rules.engine.state import Mark
from rules.engine.terms import MARK_NAMES


def skill(path):
    crystal, slug = path.split("/")
    return book().classes[crystal].by_slug[slug]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("sorcerex/icicle", "Roll Aura. Deals d6 Ice damage to one enemy, ignoring armor."),
        ("dragoon/fire-breadth", "Deals d6 Fire damage to up to 4 enemies and inflicts Burn."),
        ("protector/phoenix", "Revives a knocked-out character with full HP."),
        ("knight/parry", "A counterattack after your melee attack misses if a d6 shows 1."),
        ("assassin/killshot", "After your shot hits, the enemy dies if a d10 shows 7–10."),
        ("hunter/death-hunt", "Attack rolls are Epic against Undead enemies."),
        ("dragoon/skewer", "While you are Airborne, each melee attack deals double damage."),
        (
            "destroyer/inferno",
            "Roll Aura. Success: deals d12 damage to all enemies and inflicts Burn. "
            "Minor Success: deals d6 damage to all enemies.",
        ),
    ],
)
def test_a_skill_says_what_its_effects_do(path, text):
    assert describe(skill(path)) == text


@pytest.mark.parametrize(
    ("path", "cost"),
    [
        ("knight/disarm", ""),
        ("winterborn/twister", "12 SP"),
        ("destroyer/fog", "3 SP per enemy"),
        ("protector/heal-all", "1 SP per character"),
        ("gladiator/killer-blow", "1–10 SP"),
    ],
)
def test_costs(path, cost):
    assert cost_of(skill(path)) == cost


def test_everything_in_the_book_has_words():
    skills = [skill for each in book().classes.values() for skill in each.skills]
    powers = [*skills, *book().items.values(), *book().custom_skills.values()]
    attacks = [attack for monster in book().monsters.values() for attack in monster.attacks]
    marks = [Mark(kind=kind, source="Test") for kind in MARK_NAMES]
    for text in [
        *map(describe, powers),
        *map(describe_attack, attacks),
        *map(describe_mark, marks),
    ]:
        assert text.endswith(".")
        assert not any(slip in text for slip in ("None", "False", "  ", "..", "()"))


def test_a_random_element_names_its_candidates():
    attack = MonsterAttack(
        name="Prism", dice="2d6-1", elements=("fire", "ice"), random_element=True
    )
    assert describe_attack(attack) == "2d6−1 damage of a random element (Fire or Ice)."


def test_gear_lists_its_modifiers():
    bow = Weapon(name="Bow", kind="bow", die=8, hands=2, bonus=1, elements=("ice",))
    assert describe_weapon(bow) == "Two-handed ranged weapon: d8+1 Ice damage."
    mail = Armor(name="Mail", rating=2, elements=("fire",))
    assert describe_armor(mail) == "Adds 2 armor while worn. Protects against Fire."
