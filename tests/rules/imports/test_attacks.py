import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.book import book
from rules.engine.content import Hold, MonsterAttack
from rules.engine.terms import ELEMENTS, STATUSES
from rules.imports.attacks import read_attacks, write_attack


def zap(**fields):
    return MonsterAttack(name="Zap", **fields)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Zap — 2d6−1 Piercing damage.", {"dice": "2d6-1", "piercing": True}),
        ("Zap: 1d8 + 1 damage. causes bleed", {"dice": "d8+1", "statuses": ["bleed"]}),
        ("Zap - 1D4 ranged Ice dmg", {"dice": "d4", "elements": ["ice"], "ranged": True}),
        ("Zap (1d6 fire/dark)", {"dice": "d6", "elements": ["fire", "dark"]}),
        ("Zap 1d6+1d4 to two players", {"dice": "d6+d4", "targets": 2}),
        ("Zap—3 damage to all enemies", {"dice": "3", "targets": 99}),
        ("Zap\n1d6 damage", {"dice": "d6"}),
        ("Zap: 1d8 damage of a random element", {"dice": "d8", "random_element": True}),
        (
            "Zap: 1d8 Fire or Ice damage",
            {"dice": "d8", "elements": ["fire", "ice"], "random_element": True},
        ),
        ("Zap: Causes Burn and Numb on all foes", {"statuses": ["burn", "numb"], "targets": 99}),
        (
            "Zap: Latches on: −2 to Movement and 1d6 damage each turn",
            {"hold": {"name": "Latched", "damage": "d6", "movement": -2}},
        ),
    ],
)
def test_an_attack_is_read_however_it_is_typed(text, fields):
    assert read_attacks(text) == [(zap(**fields), "")]


@pytest.mark.parametrize("between", ["\n", "\n\n• ", " ", "; ", " | "])
def test_a_cell_holds_several_attacks(between):
    attacks = read_attacks(between.join(["Claw: 1d4 damage.", "Tail Whip — Causes Numb."]))
    assert [(each.name, unread) for each, unread in attacks] == [("Claw", ""), ("Tail Whip", "")]


@pytest.mark.parametrize(
    ("text", "dice", "note"),
    [
        ("1d8 damage and the floor gives way", "d8", "The floor gives way."),
        ("1d6 damage. Causes Poison on a 6.", "d6", "Causes Poison on a 6."),
        ("1d6 damage. Causes Burn, if it is windy.", "d6", "Causes Burn, if it is windy."),
        ("1d6 damage. Causes Burn on all enemies.", "d6", "Causes Burn on all enemies."),
        ("1d6 Acid damage. Causes Sleep.", "d6", "Acid damage. Causes Sleep."),
        ("1d6 HP come back to it.", None, "1d6 HP come back to it."),
        ("1d0 damage", None, "1d0 damage."),
    ],
)
def test_unknown_wording_becomes_the_attacks_note(text, dice, note):
    assert read_attacks(f"Zap — {text}") == [(zap(dice=dice, note=note), note)]


def test_every_attack_of_the_book_is_written_and_read_back():
    for monster in book().monsters.values():
        cell = "\n".join(map(write_attack, monster.attacks))
        assert read_attacks(cell) == [(attack, "") for attack in monster.attacks]


@given(
    st.builds(
        zap,
        dice=st.sampled_from(["d4", "2d6-1", "d8+d6+3", "5"]),
        elements=st.lists(st.sampled_from(ELEMENTS), unique=True),
        statuses=st.lists(st.sampled_from(STATUSES), unique=True),
        targets=st.integers(1, 99),
        random_element=st.booleans(),
        piercing=st.booleans(),
        ranged=st.booleans(),
        reflect=st.booleans(),
        note=st.sampled_from(["", "Causes Burn.", "Twice. Claw — 1d4 damage"]),
        hold=st.sampled_from([None, Hold(name="Webbed", damage="2", movement=-3)]),
    )
)
def test_any_attack_is_written_and_read_back(attack):
    assert read_attacks(write_attack(attack)) == [(attack, "")]


PIECES = [
    *["1d6", "2d8−1", "99d999", "3", "+", "damage", "Fire", "or", "and", "Causes", "Burn"],
    *["to all enemies", "Piercing", "Zap", "Note:", "next attack on", "holds the target as"],
    *["—", ":", ".", ";", ",", "(", ")", "\n", "latches on", "each turn", "İ", "ſ", "xyzzy"],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_an_unknown_word_is_never_dropped(text):
    kept = " ".join(f"{attack.name} {attack.note}" for attack, _ in read_attacks(text))
    assert len(re.findall("xyzzy", kept, re.IGNORECASE)) == text.count("xyzzy")
