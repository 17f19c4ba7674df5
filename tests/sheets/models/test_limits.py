"""A plain save() refuses what breaks a limit, and update() cannot get round the numeric ones."""

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from sheets import access
from sheets.models import Armor, Character, ClassSkill, Crystal
from tests.factories import CharacterFactory, make_character

pytestmark = pytest.mark.django_db

BROKEN = [
    {"grace": 0},
    {"might": 11},
    {"melee": 7},
    {"melee": -4},
    {"aura": 3, "sense": 2},
    {"aura": 5, "sense": -1},
    {"hp": -1},
    {"hp": 21},
    {"max_hp": 51},
    {"sp": 18},
    {"max_sp": 51},
    {"bux": -1},
    {"xp": -1},
    {"level": 0},
]


@pytest.mark.parametrize("figures", BROKEN, ids=str)
def test_save_refuses(figures):
    with pytest.raises(ValidationError):
        CharacterFactory(**figures)


@pytest.mark.parametrize("figures", BROKEN, ids=str)
def test_update_refuses(figures):
    CharacterFactory()
    with pytest.raises(IntegrityError):
        Character.objects.update(**figures)


def test_the_limits_themselves_are_legal():
    extremes = {"melee": 6, "brawn": 4, "resilience": -3, "max_hp": 50, "hp": 0, "bux": 0}
    assert Character.objects.filter(pk=CharacterFactory(**extremes).pk, **extremes).exists()


def test_an_ally_may_have_a_stat_of_0():
    leader = CharacterFactory()
    assert CharacterFactory(leader=leader, campaign=leader.campaign, grace=0).grace == 0


def test_armor_is_0_to_2_a_piece_and_3_in_all():
    mira = CharacterFactory()
    for key in "ab":
        Armor(character=mira, key=key, name="Mail", rating=2, equipped=True).save()
    assert mira.armor == 3
    with pytest.raises(ValidationError):
        Armor(character=mira, key="c", name="Plate", rating=3).save()
    with pytest.raises(IntegrityError):
        Armor.objects.update(rating=3)


def test_three_crystals_are_active_at_most():
    mira = CharacterFactory()
    for slot, slug in enumerate(["knight", "monk", "warrior"], start=1):
        Crystal(character=mira, slug=slug, slot=slot).save()
    spare = Crystal.objects.create(character=mira, slug="engineer", slot=None)
    for slot in (3, 4):
        spare.slot = slot
        with pytest.raises(ValidationError, match="At most 3"):
            spare.save()
        with pytest.raises(IntegrityError), transaction.atomic():
            Crystal.objects.filter(pk=spare.pk).update(slot=slot)


def test_an_advanced_crystal_needs_its_prerequisites():
    mira = CharacterFactory()
    Crystal(character=mira, slug="knight", slot=1).save()
    with pytest.raises(ValidationError, match="Brute needs Warrior"):
        Crystal(character=mira, slug="brute", slot=2).save()
    Crystal(character=mira, slug="dragoon", slot=2).save()


@pytest.mark.parametrize(
    ("slug", "why"),
    [("flawless-parry", "needs Parry"), ("earthquake", "mastery"), ("icicle", "no skill")],
)
def test_skills_are_learned_along_the_tree_with_the_mastery_last(player, slug, why):
    crystal = make_character(player).crystals.get()
    with pytest.raises(ValidationError, match=why):
        ClassSkill(crystal=crystal, slug=slug).save()


def test_a_saved_row_shows_on_a_sheet_that_was_read_before(player):
    mira = make_character(player)

    def known():
        return access.seat_beside(player, mira.pk).character(mira.pk).crystals["knight"].skills

    assert known() == ("disarm",)
    ClassSkill(crystal=mira.crystals.get(), slug="parry").save()
    mira.save()
    assert known() == ("disarm", "parry")
