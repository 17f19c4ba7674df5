import pytest
from pydantic import ValidationError

from sheets.transfer.preparations import Preparations, import_preparations
from tests.factories import make_campaign, preparations_of

MINE = {
    "name": "The Mine",
    "goal": "Free the miners",
    "areas": [
        {"id": "camp", "name": "Camp", "lodging": True},
        {"id": "shaft", "name": "Shaft", "safe": False, "treasure": [{"item": "potion", "bux": 5}]},
    ],
    "passages": [{"start": "camp", "end": "shaft", "secret": True}],
}
WOLVES = {"name": "Wolves", "area": "shaft", "foes": [{"monster": "dark-wolf", "count": 2}]}


def test_preparations_survive_a_round_trip_under_new_ids(gm):
    campaign = make_campaign(gm)
    given = Preparations(scenarios=[MINE], encounters=[WOLVES])
    ids = import_preparations(campaign, given)
    exported = preparations_of(campaign).model_dump_json()
    for old, new in ids.items():
        exported = exported.replace(new, old)
    assert Preparations.model_validate_json(exported) == given


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"scenarios": [MINE | {"passages": [{"start": "camp", "end": "camp"}]}]}, "join two"),
        ({"scenarios": [MINE | {"passages": MINE["passages"] * 2}]}, "twice"),
        ({"encounters": [{"name": "Horde", "foes": WOLVES["foes"] * 21}]}, "at most 40"),
    ],
)
def test_a_file_that_does_not_add_up_is_refused(data, why):
    with pytest.raises(ValidationError, match=why):
        Preparations.model_validate(data)
