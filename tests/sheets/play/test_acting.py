import pytest
from django.http import Http404

from rules.engine.actions import parse_action
from rules.engine.refusals import Conflict, Refusal
from sheets import access, play
from sheets.access import Forbidden
from sheets.models import Character, Event
from sheets.play.history import exchanges, history, log
from tests.factories import do, make_campaign, make_character

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(gm, player, teammate):
    return make_campaign(gm, player, teammate)


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign, "knight/parry", hp=5, statuses=("poison",), xp=6)


def sheet(row):
    return access.seat_beside(row.owner, row.pk).character(row.pk)


def test_a_repeated_key_acts_once(player, mira):
    buy = parse_action({"action": "buy", "item": "antidote"})
    first, second = (play.act(player, buy, character=mira.pk, key="tap") for _ in range(2))
    assert (second.event, second.repeated) == (first.event, True)
    assert (sheet(mira).bux, sheet(mira).gear["antidote"].quantity) == (3, 1)


def test_a_key_cannot_be_used_for_something_else(player, mira):
    def spend(bux):
        action = parse_action({"action": "adjust", "pool": "bux", "by": -bux})
        play.act(player, action, character=mira.pk, key="tap")

    spend(1)
    with pytest.raises(Refusal, match="already used"):
        spend(2)
    assert sheet(mira).bux == 8


def test_a_refusal_stores_nothing(player, mira):
    before, events = sheet(mira), Event.objects.count()
    with pytest.raises(Refusal, match="no face 9"):
        do(player, mira, "level_up", choice="hp", dice=[9])
    assert (sheet(mira), Event.objects.count()) == (before, events)


def test_only_the_owner_and_the_gm_act(gm, teammate, outsider, mira):
    with pytest.raises(Forbidden):
        do(teammate, mira, "adjust", pool="hp", by=-1)
    with pytest.raises(Http404):
        do(outsider, mira, "adjust", pool="hp", by=-1)
    do(gm, mira, "adjust", pool="hp", by=-1)
    assert sheet(mira).hp == 4


@pytest.mark.parametrize(
    "action",
    [
        {"action": "buy", "item": "yacht", "waive": True},
        {"action": "adjust", "pool": "xp", "by": 3},
        {"action": "edit", "max_hp": 50},
    ],
)
def test_prices_are_waived_by_the_gm_or_outside_a_campaign(player, mira, action):
    with pytest.raises(Forbidden):
        do(player, mira, **action)
    assert do(player, make_character(player), **action).event.changes


def test_not_even_the_gm_breaks_a_limit(gm, mira):
    with pytest.raises(Refusal, match="Max HP must be from 1 to 50"):
        do(gm, mira, "edit", max_hp=51)


def test_the_second_of_two_writers_sees_both_texts(gm, player, mira):
    do(gm, mira, "write", field="notes", text="Owes the guild", was="")
    with pytest.raises(Conflict) as conflict:
        do(player, mira, "write", field="notes", text="Found a key", was="")
    assert (conflict.value.theirs, conflict.value.yours) == ("Owes the guild", "Found a key")


def test_undoing_a_knock_out_brings_back_hp_and_statuses(player, mira):
    before = sheet(mira)
    play.undo(player, do(player, mira, "adjust", pool="hp", by=-12).event.pk)
    assert sheet(mira) == before


def test_a_mastery_undone_and_learned_again_is_the_same(player):
    others = ("help-the-helpless", "feint", "double-cut", "flawless-parry", "wind-blade")
    mira = make_character(player, None, *(f"knight/{each}" for each in others), xp=3)
    learned = do(player, mira, "level_up", choice="class_skill", skill="knight/earthquake")
    mastered = sheet(mira)
    play.undo(player, learned.event.pk)
    assert "earthquake" not in sheet(mira).crystals["knight"].skills
    do(player, mira, "level_up", choice="class_skill", skill="knight/earthquake")
    assert sheet(mira) == mastered


def test_undo_names_what_is_in_the_way_and_ignores_what_is_not(player, mira):
    hit = do(player, mira, "adjust", pool="hp", by=-1)
    spent = do(player, mira, "adjust", pool="sp", by=-1)
    do(player, mira, "adjust", pool="hp", by=-2)
    with pytest.raises(Refusal, match="Mira’s HP has changed"):
        play.undo(player, hit.event.pk)
    play.undo(player, spent.event.pk)
    assert (sheet(mira).hp, sheet(mira).sp) == (2, 17)


def test_an_event_is_undone_once_and_stays_in_the_log(player, mira):
    rolled = do(player, mira, "roll", skill="melee", dice=[2])
    seat = play.undo(player, rolled.event.pk).seat
    assert [(each.action, each.undone) for each in history(seat, mira.pk)[:2]] == [
        ("undo", False),
        ("roll", True),
    ]
    with pytest.raises(Refusal, match="already been undone"):
        play.undo(player, rolled.event.pk)


def test_a_player_retracts_only_their_own_latest_roll(gm, player, teammate, mira):
    first, second = (do(player, mira, "roll", skill="melee", dice=[12]) for _ in range(2))
    with pytest.raises(Forbidden, match="latest roll"):
        play.undo(player, first.event.pk)
    with pytest.raises(Refusal, match="or the GM"):
        play.undo(teammate, second.event.pk)
    assert play.undo(gm, first.event.pk).event.action == "undo"


def test_a_house_rule_leaves_retracting_to_the_gm(gm, player, campaign, mira):
    do(gm, campaign, "set_house_rules", rules={"only_gm_retracts": True})
    with pytest.raises(Refusal, match="Only the GM"):
        play.undo(player, do(player, mira, "roll", skill="melee").event.pk)


def test_an_exchange_is_one_card_and_is_undone_as_one(gm, player, campaign, mira):
    do(gm, mira, "set_status", status="poison", on=False)
    before = do(gm, campaign, "start_fight", enemies=["dark-wolf"]).seat.game
    do(player, mira, "attack", dice=[12, 4])
    answer = do(gm, campaign, "counterattack", dice=[3])
    seat = do(player, mira, "react", skill="knight/parry", dice=[2]).seat
    assert (sheet(mira).hp, sheet(mira).sp) == (2, 16)
    assert [each.action for each in exchanges(log(seat))[:2]] == ["attack", "start_fight"]
    after = play.undo(gm, answer.event.pk).seat.game
    assert (after.characters, after.table) == (before.characters, before.table)


def test_history_follows_a_character_but_undo_and_secrets_do_not(gm, player, campaign, mira):
    hit = do(player, mira, "adjust", pool="hp", by=-1)
    do(gm, mira, "roll", skill="sense", secret=True)
    alone = play.move_character(player, mira.pk, None).seat
    assert alone.is_gm
    assert [each.action for each in history(alone, mira.pk)] == ["move", "adjust", "create"]
    play.move_character(player, mira.pk, campaign.pk)
    with pytest.raises(Refusal, match="cannot be undone"):
        play.undo(player, hit.event.pk)


def test_the_gm_acts_on_several_and_passes_over_who_cannot(gm, teammate, campaign, mira):
    down = make_character(teammate, campaign, name="Oren", hp=0)
    played = do(gm, campaign, "adjust", [mira, down], pool="hp", by=4)
    assert list(Character.objects.order_by("name").values_list("hp", flat=True)) == [9, 0]
    assert "Oren is passed over" in played.entry.facts[-1].text
