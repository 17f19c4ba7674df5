import pytest
from django.http import QueryDict

from rules.engine.table import HouseRules
from sheets import access
from sheets.forms.creation import DraftForm
from sheets.models import Character
from tests.factories import do, make_campaign

KNIGHT = {
    "name": "Mira", "crystal": "knight", "might": 10, "grace": 7, "spirit": 4, "intellect": 1,
    "melee": 3, "movement": 2,
}  # fmt: skip


def draft(query):
    return DraftForm(QueryDict(query)).draft(HouseRules())


def only_character(user):
    row = Character.objects.get()
    return access.seat_beside(user, row.id).character(row.id)


def test_a_new_knight_starts_as_the_book_says(client_for, player):
    answer = client_for(player).post("/characters/new/", KNIGHT)
    mira = only_character(player)
    assert answer["HX-Redirect"] == f"/characters/{mira.id}/"
    assert (mira.hp, mira.sp, mira.bux) == (20, 17, 9)
    assert mira.crystals["knight"].skills == ("disarm",)
    assert {gear.name for gear in mira.gear.values()} == {"Short Sword", "Potion"}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"name": "  "}, "name"),
        ({"crystal": "dragoon"}, "advanced class"),
        ({"grace": 10}, "one of 10, 7, 4 and 1"),
        ({"melee": 4}, "exactly 5"),
        ({"melee": 0, "tinker": 3}, "Intellect"),
        ({"melee": "three"}, "melee"),
    ],
)
def test_an_illegal_character_is_refused_with_the_reason(client_for, player, change, why):
    answer = client_for(player).post("/characters/new/", KNIGHT | change)
    assert why in answer.json()["detail"]
    assert not Character.objects.exists()


def test_surprise_me_keeps_a_typed_name_and_makes_one_character_for_one_key(client_for, player):
    for _ in range(2):
        fields, headers = {"surprise": "true", "name": "Pim"}, {"Idempotency-Key": "tap"}
        client_for(player).post("/characters/new/", fields, headers=headers)
    pim = only_character(player)
    assert (pim.name, sum(pim.skills.values())) == ("Pim", 5)


def test_a_character_for_a_campaign_follows_its_house_rules(client_for, gm, player, outsider):
    campaign = make_campaign(gm, player)
    do(gm, campaign, "set_house_rules", rules={"sp_from_spirit": True})
    address = f"/characters/new/?campaign={campaign.id}"
    assert client_for(outsider).post(address, KNIGHT).status_code == 404
    client_for(player).post(address, KNIGHT)
    assert campaign.characters.get().sp == 14


def test_placing_a_value_swaps_it_with_the_stat_that_had_it():
    placed = draft("place=might&value=10")
    assert placed.stats == {"grace": 4, "intellect": 7, "might": 10, "spirit": 1}
    assert placed.pools == (20, 14)


def test_points_that_a_lowered_stat_cannot_hold_come_back():
    lowered = draft("shoot=3&place=grace&value=1")
    assert (lowered.skills["shoot"], lowered.points_left) == (1, 4)
    assert "Grace" in lowered.why_not_raise("movement")


def test_a_sixth_point_cannot_be_spent():
    spent = draft("shoot=5&raise=tinker")
    assert spent.skills["tinker"] == 0
    assert "All 5 points are spent" in spent.why_not_raise("tinker")


def test_a_garbled_draft_is_still_legal():
    garbled = draft("grace=7&might=7&spirit=x&melee=99999999999&aura=-4&raise=flying")
    assert sorted(garbled.stats.values()) == [1, 4, 7, 10]
    assert garbled.points_left == 5
