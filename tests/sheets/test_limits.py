from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.utils import timezone

from sheets import limits
from sheets.models import RateCounter

TWICE = limits.Rate("tries", 2, minutes=5)


def test_a_rate_refuses_until_its_time_has_passed(db):
    TWICE.spend("me")
    TWICE.spend("me")
    with pytest.raises(limits.TooOften, match=r"Too many tries\. Try again in 5 minutes"):
        TWICE.spend("me")
    RateCounter.objects.update(expires=timezone.now())
    TWICE.spend("me")


def test_the_host_hears_once_of_a_rate_reached_and_not_by_whom(db, caplog):
    for _ in range(5):
        with suppress(limits.TooOften):
            TWICE.spend("me")
    assert caplog.messages == ["Someone has reached the limit on tries."]


def test_simultaneous_requests_cannot_slip_past_a_rate(transactional_db):
    def allowed(_):
        try:
            TWICE.spend("me")
        except limits.TooOften:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(allowed, range(12))) == 2


def test_friends_behind_one_router_are_counted_apart_and_strangers_by_address(rf, player, teammate):
    view = limits.rate_limited(limits.Rate("looks", 1, minutes=1))(lambda request: "seen")
    request = rf.get("/")
    for request.user in (player, teammate, AnonymousUser()):
        assert view(request) == "seen"
        with pytest.raises(limits.TooOften):
            view(request)


@pytest.mark.parametrize(
    ("remote", "network"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8:0:1:2:3:4:5", "2001:db8:0:1::/64"),
    ],
)
def test_an_address_is_the_callers_network(rf, remote, network):
    assert limits.address(rf.get("/", REMOTE_ADDR=remote)) == network


def test_a_quota_says_what_it_is_and_the_host_can_raise_it(settings):
    limits.CAMPAIGNS.check(99)
    with pytest.raises(limits.LimitReached, match="limit is 100 campaigns"):
        limits.CAMPAIGNS.check(100)
    settings.QUOTA_SCALE = 2
    limits.CAMPAIGNS.check(100)
