import json
import sys
import threading
import uuid
from contextlib import ExitStack

import pytest
from django.db import transaction

from benchmarks.site import Refused, request
from benchmarks.timing import Call, Stream
from sheets import live
from sheets.live.hub import Hub, Present
from sheets.models import Share
from terramachina.server import app, stream
from tests.factories import do, make_campaign, make_character
from tests.serving import eventually


@pytest.fixture
def campaign(server, gm, player):
    return make_campaign(gm, player)


@pytest.fixture
def follow(server, campaign, client_for):
    with ExitStack() as stack:

        def follow(user, query="", campaign_id=campaign.pk):
            key = user and client_for(user).session.session_key
            call = Call(f"/live/{campaign_id}/{query}", {"Cookie": f"sessionid={key}"})
            opened = Stream(server.port, call)
            stack.callback(opened.close)
            return opened

        yield follow


def test_the_latest_number_comes_at_once_and_after_each_event(follow, campaign, gm, player):
    page = follow(player)
    assert page.next() == "1"
    do(gm, campaign, "roll_dice", formula="d6")
    assert page.next() == "2"


def test_a_tap_tells_the_members_its_vitals_and_a_link_only_its_number(
    follow, campaign, gm, player
):
    mira = make_character(player, campaign)
    link = Share.objects.create(campaign=campaign)
    board, display = follow(gm), follow(None, f"?share={link.token}")
    board.next(), display.next()
    number = do(player, mira, "adjust", pool="hp", by=-7).event.number
    told = json.loads(board.next("tap"))
    assert (told["number"], told["character"], told["hp"]) == (number, str(mira.pk), 20 - 7)
    assert next(each for each in display if each[0] != "presence") == ("message", str(number))


@pytest.mark.parametrize(
    "action",
    [
        {"action": "adjust", "pool": "hp", "by": -20},
        {"action": "roll", "skill": "melee", "secret": True, "dice": [12]},
    ],
    ids=["a knock-out", "a secret roll"],
)
def test_what_is_more_than_an_open_tap_comes_as_a_number(follow, campaign, gm, player, action):
    mira = make_character(player, campaign)
    page = follow(player)
    page.next()
    number = do(gm, mira, **action).event.number
    assert next(each for each in page if each[0] != "presence") == ("message", str(number))


def test_nothing_is_announced_of_a_write_that_was_rolled_back(follow, campaign, gm, player):
    page = follow(player)
    page.next()
    with transaction.atomic():
        live.notify(campaign.pk, 99)
        transaction.set_rollback(True)
    do(gm, campaign, "roll_dice", formula="d6")
    assert page.next() == "2"


def test_those_who_may_not_follow_cannot_tell_that_the_campaign_exists(follow, outsider, gm):
    for attempt in [(outsider,), (None,), (None, "?share=%00"), (gm, "", uuid.uuid4())]:
        with pytest.raises(Refused, match="404: There is no such campaign"):
            follow(*attempt)


def test_losing_a_seat_or_a_link_ends_that_stream_and_no_other(follow, campaign, gm, player):
    link = Share.objects.create(campaign=campaign)
    removed, display, board = follow(player), follow(None, f"?share={link.token}"), follow(gm)
    player.memberships.all().delete()
    link.delete()
    live.recheck(campaign.pk)
    for page in (removed, display):
        assert page.next("gone")
        assert page.next() is None
    do(gm, campaign, "roll_dice", formula="d6")
    assert [board.next(), board.next()] == ["1", "2"]


def test_pages_hear_who_comes_and_goes(follow, campaign, gm, player):
    board = follow(gm)
    assert board.next("presence") == "1"
    first, second = follow(player), follow(player)
    assert board.next("presence") == "2"
    assert live.connected(campaign.pk) == {gm.pk, player.pk}
    first.close()
    second.close()
    assert board.next("presence") == "1"
    assert live.connected(campaign.pk) == {gm.pk}


def test_those_connected_to_a_process_that_died_are_forgotten(monkeypatch):
    hub, campaign, user = Hub(), uuid.uuid4(), uuid.uuid4()
    hub.receive(Present(campaign=campaign, process=uuid.uuid4(), users={user}))
    hub.forget_the_silent()
    assert hub.connected(campaign) == {user}
    monkeypatch.setattr(sys.modules[Hub.__module__], "SILENCE_SECONDS", -1)
    hub.forget_the_silent()
    assert hub.connected(campaign) == set()


def test_open_streams_hold_no_thread_and_are_bounded(follow, server, player, monkeypatch):
    monkeypatch.setattr(stream, "STREAMS_PER_CAMPAIGN", app.THREADS * 3)
    threads = threading.active_count()
    for _ in range(app.THREADS * 3):
        follow(player).next()
    assert threading.active_count() <= threads + app.THREADS
    assert request(server.port, "GET", "/healthz")[0] == 200
    with pytest.raises(Refused, match="429"):
        follow(player)


def test_a_stop_ends_the_streams(follow, server, campaign, player):
    page = follow(player)
    page.next()
    server.stop()
    assert page.next() is None
    eventually(lambda: not live.connected(campaign.pk))
