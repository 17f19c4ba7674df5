"""Undo reaches what the engine does not hold: maps, handouts, portraits and owners."""

import pytest

from rules.engine.refusals import Refusal
from sheets import access, play
from sheets.access import Forbidden
from sheets.models import Area, Character, Encounter, Handout, Scenario, Share
from sheets.play import handouts, seating
from sheets.play.handover import hand_over
from sheets.play.history import log
from sheets.play.portraits import set_portrait
from sheets.play.preparing import EDITS, edit
from sheets.transfer.preparations import Preparations, import_preparations
from tests.factories import do, make_campaign, make_character, preparations_of

pytestmark = pytest.mark.django_db
CAVE = {
    "name": "Cave",
    "notes": "It floods.",
    "areas": [
        {"id": "den", "name": "Den", "treasure": [{"bux": 5}]},
        {"id": "pool", "name": "Pool"},
    ],
    "passages": [{"start": "den", "end": "pool", "secret": True}],
}
WOLF = {"name": "Wolf", "area": "den", "foes": [{"monster": "dark-wolf"}]}


@pytest.fixture
def campaign(gm, player, teammate):
    campaign = make_campaign(gm, player, teammate)
    import_preparations(campaign, Preparations(scenarios=[CAVE], encounters=[WOLF]))
    return campaign


@pytest.fixture(autouse=True)
def mira(player, campaign):
    return make_character(player, campaign)


@pytest.fixture
def prepare(gm, campaign):
    """Edit the row of that name; give the event to undo."""

    def send(action, name, **fields):
        models = (Scenario, Area, Encounter)
        (row,) = (row for model in models for row in model.objects.filter(name=name))
        news = edit(gm, campaign.pk, EDITS[action](**{row._meta.model_name: row.pk}, **fields)).news
        return news and news.event.pk

    return send


def place(gm, campaign):
    return access.seat_at(gm, campaign.pk).game.table.place


@pytest.mark.parametrize(
    ("action", "name", "fields"),
    [
        ("start_encounter", "Wolf", {}),
        ("give_treasure", "Den", {"piece": 0}),
        ("end_scenario", "Cave", {}),
        ("delete_scenario", "Cave", {}),
        ("delete_area", "Den", {}),
        ("delete_area", "Pool", {}),
        ("delete_encounter", "Wolf", {}),
    ],
)
def test_undo_puts_the_preparations_and_the_party_back(gm, campaign, prepare, action, name, fields):
    prepare("enter_area", "Den")
    before = preparations_of(campaign), place(gm, campaign)
    event = prepare(action, name, **fields)
    assert preparations_of(campaign) != before[0]
    play.undo(gm, event)
    assert (preparations_of(campaign), place(gm, campaign)) == before


def test_a_prepared_fight_waits_for_the_initiative_of_a_sheet_on_paper(gm, campaign, mira, prepare):
    hand_over(gm, mira.pk, None)
    prepare("start_encounter", "Wolf")
    assert access.seat_at(gm, campaign.pk).game.fight.fighters[str(mira.pk)].initiative is None


def test_players_hear_of_no_deletion_and_of_no_undo_of_one(gm, player, campaign, prepare):
    before = log(access.seat_at(player, campaign.pk))
    play.undo(gm, prepare("delete_area", "Pool"))
    assert log(access.seat_at(player, campaign.pk)) == before


def test_an_area_comes_back_only_after_its_scenario(gm, campaign, prepare):
    before = preparations_of(campaign)
    area, scenario = prepare("delete_area", "Den"), prepare("delete_scenario", "Cave")
    with pytest.raises(Refusal, match="The scenario “Cave” is deleted"):
        play.undo(gm, area)
    play.undo(gm, scenario), play.undo(gm, area)
    assert preparations_of(campaign) == before


def test_an_encounter_comes_back_only_after_its_area(gm, prepare):
    encounter, _ = prepare("delete_encounter", "Wolf"), prepare("delete_area", "Den")
    with pytest.raises(Refusal, match="Its area has been deleted since"):
        play.undo(gm, encounter)


def test_no_order_of_undo_loses_the_passage_between_two_deleted_areas(gm, campaign, prepare):
    before = preparations_of(campaign)
    den, pool = prepare("delete_area", "Den"), prepare("delete_area", "Pool")
    with pytest.raises(Refusal, match="in the way: “The area “Pool” is deleted"):
        play.undo(gm, den)
    play.undo(gm, pool), play.undo(gm, den)
    assert preparations_of(campaign) == before


def test_an_area_comes_back_without_fetching_a_party_that_has_moved_on(gm, campaign, prepare):
    prepare("enter_area", "Den")
    deleted = prepare("delete_area", "Den")
    prepare("enter_area", "Pool")
    play.undo(gm, deleted)
    assert (Area.objects.count(), place(gm, campaign).name) == (2, "Pool")


def test_an_area_does_not_come_back_into_a_full_scenario(gm, prepare):
    deleted = prepare("delete_area", "Den")
    Area.objects.bulk_create(Area(scenario=Scenario.objects.get(), name="Hall") for _ in range(59))
    with pytest.raises(Refusal, match="at most 60 areas"):
        play.undo(gm, deleted)


def test_undoing_a_move_finds_the_area_as_it_is_now(gm, campaign, prepare):
    first, second = prepare("enter_area", "Den"), prepare("enter_area", "Pool")
    prepare("change_area", "Den", safe=False)
    back = play.undo(gm, second).seat.game.table.place
    assert (back.name, back.safe, back.restful) == ("Den", False, False)
    assert play.undo(gm, first).seat.game.table.place is None


def test_a_deleted_handout_comes_back_with_its_picture(gm, campaign):
    fields = handouts.HandoutFields(title="Map", text="North", audience="table")
    handouts.save(gm, access.seat_at(gm, campaign.pk), None, fields, b"pixels", None)
    before = Handout.objects.values().get()
    play.undo(gm, handouts.delete(gm, campaign.pk, before["id"], None).event.pk)
    assert Handout.objects.values().get() == before


def test_portraits_are_undone_latest_first(player, mira):
    first, second = (set_portrait(player, mira.pk, each).event.pk for each in (b"one", b"two"))
    with pytest.raises(Refusal, match="later change is in the way: “Mira has a new portrait"):
        play.undo(player, first)
    play.undo(player, second)
    assert bytes(Character.objects.get().portrait.webp) == b"one"
    assert play.undo(player, first).seat.cards[str(mira.pk)].portrait is None


def test_a_slip_of_a_hand_over_is_taken_back_by_the_giver(player, teammate, mira):
    handed = hand_over(player, mira.pk, teammate.pk)
    assert handed.entry.can_undo
    assert play.undo(player, handed.event.pk).seat.owns(mira.pk)


def test_once_it_is_played_only_the_gm_undoes_a_hand_over(gm, player, teammate, campaign, mira):
    handed = hand_over(player, mira.pk, teammate.pk).event.pk
    stats = {"grace": 4, "intellect": 0, "might": 6, "spirit": 2}
    do(teammate, mira, "recruit", name="Fang", stats=stats)
    Share.objects.create(campaign=campaign, character=mira)
    with pytest.raises(Forbidden, match="played since"):
        play.undo(player, handed)
    assert [card.owner for card in play.undo(gm, handed).seat.cards.values()] == [player.pk] * 2
    assert not Share.objects.exists()


def test_a_character_is_not_handed_back_to_someone_who_left(gm, player, teammate, campaign, mira):
    handed = hand_over(player, mira.pk, teammate.pk).event.pk
    seating.remove(gm, campaign.pk, player.pk)
    with pytest.raises(Refusal, match="not in this campaign"):
        play.undo(gm, handed)


@pytest.mark.parametrize("deed", ["deletion", "hand-over", "move", "edit"])
def test_a_former_gm_cannot_undo_what_they_did_as_gm(gm, player, teammate, campaign, prepare, deed):
    theirs, own = Character.objects.get(), make_character(gm, campaign)
    event = {
        "deletion": lambda: prepare("delete_area", "Pool"),
        "hand-over": lambda: hand_over(gm, theirs.pk, teammate.pk).event.pk,
        "move": lambda: prepare("enter_area", "Den"),
        "edit": lambda: do(gm, campaign, "adjust", [theirs, own], pool="bux", by=-1).event.pk,
    }[deed]()
    seating.set_role(gm, campaign.pk, player.pk, gm=True)
    seating.set_role(player, campaign.pk, gm.pk, gm=False)
    with pytest.raises(Refusal, match="GM"):
        play.undo(gm, event)
