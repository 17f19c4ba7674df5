"""The views through which every page posts its actions."""

import pytest

from sheets.models import Character, Event
from tests.factories import do, make_character


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign, skills={"melee": 3})


@pytest.fixture
def post(client_for, player, mira):
    """Post an action for Mira from her sheet, as the page's script does."""

    def post(user=player, to=f"/characters/{mira.id}/act/", headers=None, **fields):
        sent = {"HX-Current-URL": f"http://testserver/characters/{mira.id}/", **(headers or {})}
        return client_for(user).post(to, fields, headers=sent)

    return post


def hp(character):
    return Character.objects.get(pk=character.pk).hp


def test_a_roll_answers_with_its_arithmetic_and_the_redrawn_page(post):
    answer = post(action="roll", skill="melee", dice=15).text
    assert "d20 15 + 3 Melee = 18" in answer
    assert 'id="vitals"' in answer
    assert "<html" not in answer


def test_damage_redraws_only_the_vitals_unless_it_knocks_out(post):
    assert 'id="statuses"' not in post(action="adjust", pool="hp", by=-19).text
    assert 'id="statuses"' in post(action="adjust", pool="hp", by=-1).text


def test_a_repeated_submission_acts_once(post, mira):
    for _ in range(2):
        answer = post(action="adjust", pool="hp", by=-3, headers={"Idempotency-Key": "tap"})
        assert "Mira takes 3 damage" in answer.text
    assert hp(mira) == 17


@pytest.mark.parametrize("by", ["", "0", "many", "1.5", "--3", "9" * 30, "\x00"])
def test_a_wrong_number_is_refused_and_changes_nothing(post, mira, by):
    answer = post(action="adjust", pool="hp", by=by)
    assert answer.status_code == 422
    assert answer.json()["detail"]
    assert hp(mira) == 20


def test_a_teammate_is_refused_and_an_outsider_finds_nothing(post, mira, teammate, outsider):
    refusal = post(teammate, action="adjust", pool="hp", by=-3)
    assert refusal.status_code == 403
    assert "player or the GM" in refusal.json()["detail"]
    assert post(outsider, action="adjust", pool="hp", by=-3).status_code == 404
    assert hp(mira) == 20


def test_real_dice_are_asked_for_one_by_one_and_nothing_is_stored_meanwhile(post):
    events = Event.objects.count()
    question = post(action="roll", skill="melee", edge="epic", dice=4)
    assert (question.status_code, question["Question"]) == (409, "true")
    assert "Roll a d20" in question.text
    assert '<input type="hidden" name="dice" value="4">' in question.text
    assert Event.objects.count() == events


def test_a_pointless_potion_asks_first(post):
    assert "Go ahead" in post(action="use_item", item="potion").text
    assert post(action="use_item", item="potion", confirm="true").status_code == 200


def test_a_conflict_shows_both_texts(post, gm, mira):
    do(gm, mira, "write", field="notes", text="<i>The GM's</i>")
    question = post(action="write", field="notes", text="The player's", was="").text
    assert "&lt;i&gt;The GM&#39;s" in question
    assert "The player&#39;s" in question


def test_the_gm_acts_on_several_characters(post, gm, teammate, campaign, mira):
    bo = make_character(teammate, campaign, name="Bo")
    to, hit = f"/campaigns/{campaign.id}/act/", {"action": "adjust", "pool": "hp", "by": -4}
    assert "at least one character" in post(gm, to, **hit).json()["detail"]
    post(gm, to, characters=[mira.id, bo.id], **hit)
    assert (hp(mira), hp(bo)) == (16, 16)


def test_undo_restores_and_cannot_be_repeated(post, player, mira):
    to = f"/events/{do(player, mira, 'adjust', pool='hp', by=-3).event.id}/undo/"
    assert "Undone: Mira takes 3 damage" in post(to=to).text
    assert "already been undone" in post(to=to).json()["detail"]
    assert hp(mira) == 20


@pytest.mark.parametrize("page", ["http://testserver/nowhere/", "http://[", "/healthz", "x"])
def test_a_write_stands_whatever_page_it_claims_to_come_from(post, mira, page):
    answer = post(action="adjust", pool="hp", by=-3, headers={"HX-Current-URL": page})
    assert answer.status_code == 200
    assert hp(mira) == 17
