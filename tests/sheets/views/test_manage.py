from urllib.parse import urlencode

import pytest

from sheets.models import Character, Share
from tests.factories import do, make_campaign, make_character

STATS = {"grace": 7, "intellect": 1, "might": 10, "spirit": 4}
PAPER = {
    "name": "Orla", "level": 9, "hp": "", "max_hp": 31, "max_sp": 22, "skills.melee": 6,
    "skills.aura": "", "class_skills": ["knight/parry", "monk/first-aid"], "items": "3 Potion",
    "weapons.0.name": "Oathkeeper", "weapons.0.kind": "sword", "weapons.0.die": 10,
    "weapons.1.name": "", "weapons.1.die": 6, "armor.0.name": "Mail", "armor.0.rating": 2,
    **{f"stats.{stat}": value for stat, value in STATS.items()},
}  # fmt: skip


@pytest.fixture
def mira(player, campaign):
    character = make_character(player, campaign)
    do(player, character, "recruit", name="Pip", stats=STATS)
    return character


@pytest.fixture
def post(client_for, mira):
    def post(user, path, /, **fields):
        response = client_for(user).post(f"/characters/{mira.pk}/manage/{path}/", fields)
        mira.refresh_from_db()
        return response

    return post


def test_a_character_is_handed_over_with_its_allies(post, mira, campaign, player, teammate):
    Share.objects.create(campaign=campaign, character=mira)
    assert post(player, "hand-over", player=teammate.pk).status_code == 200
    assert {each.owner for each in Character.objects.all()} == {teammate}
    assert not Share.objects.exists()
    assert post(player, "hand-over", player=player.pk).status_code == 403


def test_a_character_goes_only_to_a_member(post, mira, player, outsider):
    assert "not in this campaign" in post(player, "hand-over", player=outsider.pk).json()["detail"]
    assert post(player, "hand-over", player="nonsense").status_code == 422
    assert mira.owner == player


def test_only_the_gm_puts_a_character_on_paper(post, mira, gm, player):
    assert post(player, "hand-over", player="paper").status_code == 403
    post(gm, "hand-over", player="paper")
    assert mira.owner is None


def test_a_copy_is_independent_and_starts_outside_the_campaign(post, mira, player):
    post(player, "duplicate")
    copy = Character.objects.get(name="Mira (copy)")
    do(player, copy, "adjust", pool="hp", by=-5)
    mira.refresh_from_db()
    assert (copy.campaign.private, copy.owner, copy.allies.count(), mira.hp) == (
        True,
        player,
        1,
        20,
    )


def test_only_the_gm_copies_into_the_campaign(post, campaign, gm, player, teammate):
    assert post(teammate, "duplicate").status_code == 403
    assert post(player, "duplicate", here="true").status_code == 403
    post(gm, "duplicate", here="true")
    assert Character.objects.get(name="Mira (copy)").campaign == campaign


def test_a_character_leaves_and_rejoins(post, mira, campaign, player, outsider):
    post(player, "move", campaign="alone")
    assert mira.campaign.private
    assert post(player, "move", campaign=make_campaign(outsider).pk).status_code == 404
    post(player, "move", campaign=campaign.pk)
    assert mira.campaign == campaign


def test_the_gm_sets_only_the_figures_that_were_retyped(post, mira, gm, player):
    was = {"hp": 20, "bux": 9, "skills.melee": 0}
    do(player, mira, "adjust", pool="hp", by=-5)
    post(gm, "figures", was=urlencode(was), **was | {"bux": 50, "skills.melee": 6})
    assert (mira.hp, mira.bux, mira.melee) == (15, 50, 6)


def test_the_figures_leave_out_what_gear_adds(client_for, mira, gm):
    do(gm, mira, "find", item="welders-gloves")
    form = client_for(gm).get(f"/characters/{mira.pk}/manage/figures/").text
    assert 'name="skills.tinker" value="0"' in form


def test_the_sheet_of_the_fallen_leads_to_a_new_character(client_for, mira, campaign, gm, player):
    do(gm, mira, "set_standing", standing="dead")
    sheet = client_for(player).get(f"/characters/{mira.pk}/").text
    assert f'href="/characters/new/?campaign={campaign.pk}"' in sheet


def test_figures_are_the_gms_to_set_and_only_within_the_limits(post, mira, gm, player):
    assert post(player, "figures", was="bux=9", bux=50).status_code == 403
    assert "from 1 to 50" in post(gm, "figures", was="max_hp=20", max_hp=51).json()["detail"]
    assert (mira.bux, mira.max_hp) == (9, 20)


def test_a_veteran_is_entered_in_one_form(client_for, player):
    assert "HX-Redirect" in client_for(player).post("/characters/veteran/", PAPER)
    orla = Character.objects.get()
    assert (orla.owner, orla.level, orla.hp, orla.melee, orla.armor) == (player, 9, 31, 6, 2)


def test_in_a_campaign_only_the_gm_enters_a_veteran(client_for, campaign, gm, player):
    address = f"/characters/veteran/?campaign={campaign.pk}"
    assert client_for(player).post(address, PAPER).status_code == 404
    client_for(gm).post(address, PAPER)
    assert (Character.objects.get().campaign, Character.objects.get().owner) == (campaign, None)


@pytest.mark.parametrize(
    "fault",
    [{"max_hp": "lots"}, {"stats.might": 11}, {"weapons.0.die": 7}, {"items": ": \n"},
     {"class_skills": "x"}, {"custom_skills": "a\x00"}, {"stats": "1"}, {"armor.0": "name"}],
)  # fmt: skip
def test_a_veteran_that_cannot_be_is_refused_with_a_reason(client_for, player, fault):
    response = client_for(player).post("/characters/veteran/", PAPER | fault)
    assert (response.status_code, Character.objects.count()) == (422, 0)
    assert response.json()["detail"]


def test_the_api_does_the_same(api_for, mira, player, teammate):
    api, base = api_for(player), f"/api/v1/characters/{mira.pk}"

    def send(address, body):
        return api.post(address, body, content_type="application/json")

    paper = {
        "name": "Orla",
        "max_hp": 30,
        "max_sp": 20,
        "stats": STATS,
        "class_skills": ["monk/first-aid"],
    }
    orla = send("/api/v1/veterans", paper).json()
    assert orla["name"] == "Orla"
    assert [step["levels"] for step in api.get(f"{base}/road/dragoon").json()] == [7, 1]
    assert api.get(f"{base}/road/nothing").status_code == 409
    assert api.post(f"{base}/duplicate").json()["name"] == "Mira (copy)"
    assert api.post(f"{base}/portrait", b"text", content_type="image/png").status_code == 422
    members = api.get(f"/api/v1/campaigns/{mira.campaign_id}/members").json()
    ids = {each["name"]: each["id"] for each in members}
    assert send(f"{base}/hand-over", {"player": ids[teammate.name]}).status_code == 200
    assert api.post(f"{base}/leave").status_code == 403
    assert api_for(teammate).post(f"{base}/leave").status_code == 200
