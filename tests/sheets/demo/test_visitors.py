"""A visitor's sample party is forgotten only if it was merely tried, and long ago."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from rules.engine.actions import parse_action
from sheets import play
from sheets.models import ApiToken, Campaign, Character, Event, PersonalLink, User
from terramachina.housekeeping import clear_expired

pytestmark = pytest.mark.django_db


class Visitor:
    def __init__(self):
        self.browser = Client()
        self.page = self.browser.post("/sample/").url
        self.campaign = Campaign.objects.latest("created")
        self.user = self.campaign.memberships.get().user

    def do(self, action, **fields):
        hero = self.campaign.characters.filter(leader=None).first()
        play.act(self.user, parse_action({"action": action, **fields}), character=hero.pk)

    def post(self, path, **fields):
        assert self.browser.post(path, fields).status_code < 400


def wait(days):
    User.objects.update(last_login=F("last_login") - timedelta(days))
    Event.objects.update(created=F("created") - timedelta(days))
    clear_expired()


def test_a_party_that_was_only_tried_goes_after_30_days_and_leaves_nothing():
    Visitor().do("adjust", pool="bux", by=1)
    wait(29)
    assert User.objects.exists()
    wait(2)
    assert [each.objects.count() for each in (User, Campaign, Character, Event)] == [0] * 4


def test_playing_again_starts_the_30_days_anew():
    visitor = Visitor()
    wait(29)
    visitor.do("adjust", pool="bux", by=1)
    wait(29)
    assert User.objects.exists()


def test_so_does_only_looking():
    visitor = Visitor()
    wait(29)
    assert visitor.browser.get(visitor.page).status_code == 200
    wait(29)
    assert User.objects.exists()


def test_whoever_made_it_their_own_in_any_way_keeps_it(gm, monkeypatch):
    monkeypatch.setattr("sheets.demo.visitors.LONGEST_TRY", 2)
    table = play.create_campaign(gm, "Embers").seat.campaign
    ways = {
        "a password": lambda v: v.post(
            "/account/password/", username="Visitor", password="a long way"
        ),
        "a name": lambda v: v.post("/account/profile/", name="Ada"),
        "a personal link": lambda v: PersonalLink.issue(v.user),
        "a token": lambda v: ApiToken.issue(v.user, "Bot"),
        "a character": lambda v: v.post("/characters/new/", surprise="1"),
        "a campaign": lambda v: play.create_campaign(v.user, "Mine"),
        "a seat elsewhere": lambda v: play.join(v.user, table.invitation),
        "a friend": lambda v: play.join(gm, v.campaign.invitation),
        "notes": lambda v: v.do("write", field="notes", text="Mine."),
        "a handout": lambda v: v.post(f"{v.page}handouts/new/", title="Map"),
        "long play": lambda v: [v.do("adjust", pool="bux", by=1) for _ in range(3)],
    }
    visitors = {name: Visitor() for name in [*ways, "nothing"]}
    for name, way in ways.items():
        way(visitors[name])
    wait(400)
    kept = set(Campaign.objects.all())
    assert [name for name, each in visitors.items() if each.campaign not in kept] == ["nothing"]
