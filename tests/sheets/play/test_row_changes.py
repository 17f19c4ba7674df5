import pytest

from sheets import play
from sheets.models import Area, Encounter, Scenario
from sheets.play.preparing import EDITS, edit
from sheets.transfer.preparations import Preparations, export_preparations, import_preparations
from tests.factories import make_campaign, make_character

CAVE = {"name": "Cave", "areas": [{"id": "den", "name": "Den", "treasure": [{"bux": 5}]}]}
WOLF = {"name": "Wolf", "foes": [{"monster": "dark-wolf"}]}


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("action", "model", "fields"),
    [
        ("start_encounter", Encounter, {}),
        ("give_treasure", Area, {"piece": 0}),
        ("end_scenario", Scenario, {}),
    ],
)
def test_undo_takes_back_the_fought_found_and_ended_labels(gm, action, model, fields):
    campaign = make_campaign(gm)
    make_character(gm, campaign)
    import_preparations(campaign, Preparations(scenarios=[CAVE], encounters=[WOLF]))
    before = export_preparations(campaign)
    wanted = EDITS[action](**{model.__name__.lower(): model.objects.get().pk}, **fields)
    news = edit(gm, campaign.pk, wanted).news
    assert export_preparations(campaign) != before
    play.undo(gm, news.event.pk)
    assert export_preparations(campaign) == before
