from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.dice import Dice, TypedDice, formula
from rules.engine.refusals import NeedsDie, Refusal


@pytest.mark.parametrize(
    ("text", "dice", "bonus"),
    [
        ("2d6+1", (6, 6), 1),
        ("1d10−1", (10,), -1),
        (" D8 + d4 - 2 ", (8, 4), -2),
        ("5", (), 5),
    ],
)
def test_a_formula_is_read_as_people_write_it(text, dice, bonus):
    assert (formula(text).dice, formula(text).bonus) == (dice, bonus)


@pytest.mark.parametrize("text", ["", "d", "2d", "0d6", "d1", "51d6", "d101", "2d6+", "1 2", "3-9"])
def test_a_bad_formula_is_refused(text):
    with pytest.raises(ValueError, match=r"formula|sides"):
        formula(text)


@given(st.text("0123456789dD+-− x", max_size=20))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        parsed = formula(text)
    except ValueError:
        return
    again = formula(str(parsed))
    assert (sorted(again.dice), again.bonus) == (sorted(parsed.dice), parsed.bonus)


def test_typed_faces_are_used_in_order_with_their_arithmetic():
    assert TypedDice([4, 2, 6]).total("2d6-1", "damage") == (5, "d6 4 + d6 2 − 1")


def test_a_missing_face_is_asked_for():
    with pytest.raises(NeedsDie) as needed:
        TypedDice([3]).total("d4+d8", "damage")
    assert needed.value.sides == 8


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_face_that_the_die_lacks_is_refused(face):
    with pytest.raises(Refusal, match=f"d6 has no face {face}"):
        TypedDice([face]).roll(6, "damage")


def test_a_die_shows_every_face_and_no_other():
    dice = Dice(Random(1))
    assert {dice.roll(20, "") for _ in range(1000)} == set(range(1, 21))
