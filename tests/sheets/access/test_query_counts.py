import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.book import book
from sheets.models import Campaign, Character, Membership
from tests.factories import do, make_character
from tests.sheets.access.test_routes import Visitor, calls
from tests.sheets.access.world import make_world

SLOW_BY_NATURE = re.compile("file|pdf|printable|forecast")


def queries(visitor, who):
    counts = {}
    for call in calls():
        timed = call.method == "GET" or call.route in ("act", "api:characters/<id>/actions")
        if timed and who in call.allowed and not SLOW_BY_NATURE.search(call.route):
            visitor.make(call)  # The first call fills the caches.
            with CaptureQueriesContext(connection) as captured:
                visitor.make(call)
            counts[str(call)] = len(captured)
    return counts


@pytest.mark.parametrize("who", ["gm", "owner"])
def test_no_route_takes_more_queries_for_ten_times_the_party_gear_and_log(
    gm, player, teammate, make_user, who
):
    values = make_world(gm, player, teammate, make_user("Removed"))
    visitor = Visitor(gm if who == "gm" else player, values)
    small = queries(visitor, who)

    campaign = Campaign.objects.get(pk=values["campaign_id"])
    mira = Character.objects.get(pk=values["character_id"])
    for number, item in enumerate(list(book().items)[:18]):
        friend = make_user(f"Friend {number}")
        Membership.objects.create(user=friend, campaign=campaign)
        make_character(friend, campaign, "monk/*")
        do(player, mira, "find", item=item)
        for _ in range(10):
            do(player, mira, "roll", skill="sense", dice=[12])
    grown = {call: (small[call], n) for call, n in queries(visitor, who).items() if n > small[call]}
    assert len(small) > 50
    assert grown == {}
