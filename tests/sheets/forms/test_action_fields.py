import pytest
from django.http import QueryDict

from rules.engine.refusals import Invalid
from sheets.forms.actions import action_from


def read(query, **more):
    return action_from(QueryDict(query), **more)


def test_a_single_value_becomes_a_list_where_one_is_expected():
    roll = read("action=roll&skill=melee&dice=4&toggles=a/b&toggles=c/d")
    assert (roll.dice, roll.toggles) == ((4,), ("a/b", "c/d"))


def test_the_last_of_a_repeated_value_wins():
    assert read("action=set_status&status=numb&on=false&on=true").on is True


def test_dotted_names_nest():
    stats = "stats.grace=0&stats.intellect=2&stats.might=4&stats.spirit=6"
    ally = read(
        f"action=recruit&name=Rex&{stats}&weapon.name=Fangs&weapon.die=6&weapon.elements=ice"
    )
    assert ally.stats["might"] == 4
    assert (ally.weapon.die, ally.weapon.elements) == (6, ("ice",))


def test_numbered_names_make_rows():
    fight = read("action=start_fight&enemies.0.monster=dark-wolf&enemies.7.monster=bandit")
    assert [row.monster for row in fight.enemies] == ["dark-wolf", "bandit"]


def test_a_blank_field_is_left_out_unless_blank_text_is_valid():
    assert read("action=roll_damage&weapon=").weapon is None
    assert read("action=edit&hp=&sp=3").hp is None
    cleared = read("action=write&field=notes&text=&was=")
    assert (cleared.text, cleared.was) == ("", "")


@pytest.mark.parametrize(
    ("field", "preference", "dice"),
    [("", False, None), ("", True, ()), ("true", False, ()), ("false", True, None)],
)
def test_a_roll_can_override_the_preference_for_real_dice(field, preference, dice):
    query = "action=roll&skill=melee" + (field and f"&real_dice={field}")
    assert read(query, real_dice=preference).dice == dice


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("", "action"),
        ("action=fly", "action"),
        ("action=adjust&pool=hp&by=lots", "by"),
        ("action=adjust&pool=hp&by.x=1", "by"),
        ("action=adjust&pool=hp&by=1&by.x=1", "by.x"),
        ("action=roll&skill=melee&luck=9", "luck"),
        ("action=roll&skill=melee&dice" + ".a" * 3000 + "=1", "dice"),
    ],
    ids=lambda value: value[:40],
)
def test_unreadable_input_names_its_field(query, field):
    with pytest.raises(Invalid) as refusal:
        read(query)
    assert refusal.value.field == field
