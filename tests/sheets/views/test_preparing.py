import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rules.engine.content import Content
from sheets import access, play
from sheets.models import Area, Encounter, Share
from sheets.play import homebrew
from sheets.transfer.preparations import Preparations, import_preparations
from tests.factories import make_campaign, make_character

MINE = {
    "name": "The Mine",
    "goal": "Free the miners",
    "notes": "SECRET plot",
    "areas": [
        {"id": "inn", "name": "Inn", "lodging": True, "description": "Warm", "notes": "SECRET spy"},
        {"id": "road", "name": "Road", "treasure": [{"name": "SECRET ring"}, {"item": "potion"}]},
        {"id": "nest", "name": "SECRET Nest", "safe": False, "description": "SECRET eggs"},
    ],
    "passages": [{"start": "inn", "end": "road"}, {"start": "road", "end": "nest"}],
}
WOLVES = {"name": "SECRET pack", "area": "road", "foes": [{"monster": "dark-wolf", "count": 2}]}


class Desk:
    """A GM with a knight (20 HP, 17 SP, d8), a three-area scenario and one encounter."""

    def __init__(self, gm, player, client):
        self.gm, self.client, self.campaign = gm, client, make_campaign(gm, player)
        self.mira = make_character(player, self.campaign)
        prepared = Preparations(scenarios=[MINE], encounters=[WOLVES])
        self.areas = import_preparations(self.campaign, prepared)
        self.scenario = self.campaign.scenarios.get().pk
        self.encounter = self.campaign.encounters.get().pk

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.pk, *args])

    def send(self, action, headers=None, **fields):
        fields = {k: self.areas.get(v, v) if k in ("area", "to") else v for k, v in fields.items()}
        fields["action"] = action
        return self.client.post(self.url("prepare_edit"), fields, headers=headers)

    def do(self, action, **fields):
        response = self.send(action, **fields)
        assert response.status_code == 200, response.content
        return response

    def why_not(self, action, **fields):
        response = self.send(action, **fields)
        assert response.status_code == 422
        return response.json()["detail"]

    def boss(self, kind, **fields):
        self.do("make_boss", encounter=self.encounter, foe=0, kind=kind, **fields)
        return self.foes[0].monster

    @property
    def foes(self):
        return Encounter.objects.get(pk=self.encounter).foes

    @property
    def game(self):
        return access.seat_at(self.gm, self.campaign.pk).game


@pytest.fixture
def desk(gm, player, client_for):
    return Desk(gm, player, client_for(gm))


def gm_pages(desk):
    parts = ("", "_monsters", "_suggestions")
    return [
        *map(desk.url, ("prepare", "prepared_fights", "party_moves")),
        desk.url("scenario", desk.scenario),
        *(desk.url(f"encounter{part}", desk.encounter) for part in parts),
        *(desk.url(name, desk.encounter, 0) for name in ("encounter_foe", "encounter_boss")),
        desk.url("forecast", desk.encounter) + "?fights=1",
    ]


def test_only_the_gm_sees_or_changes_preparations(desk, client_for, player, outsider):
    for address in gm_pages(desk):
        assert desk.client.get(address).status_code == 200
        assert client_for(player).get(address).status_code == 404
    desk.client = client_for(player)
    assert desk.send("enter_area", area="nest").status_code == 404
    assert client_for(outsider).get(desk.url("map")).status_code == 404


def test_another_campaigns_areas_are_out_of_reach(desk, outsider, teammate, client_for):
    other = Desk(outsider, teammate, client_for(outsider))
    assert other.send("delete_area", area=desk.areas["inn"]).status_code == 404
    assert other.send("join_areas", area="inn", to=desk.areas["inn"]).status_code == 404
    assert other.send("start_encounter", encounter=desk.encounter).status_code == 404


def test_players_are_sent_only_what_they_have_discovered(desk, client_for, api_for, player):
    display = reverse("display", args=[Share.objects.create(campaign=desk.campaign).token])

    def seen():
        page = client_for(player).get(desk.url("map") + f"?area={desk.areas['nest']}").text
        api = api_for(player).get(f"/api/v1/campaigns/{desk.campaign.pk}/map")
        log = client_for(player).get(desk.url("campaign_log")).text
        screen = client_for(player).get(display).text
        assert "SECRET" not in page + api.text + log + screen
        assert ("Map of The Mine" in screen) == bool(api.json()["here"])
        assert desk.areas["nest"] not in page + api.text
        return [area["name"] for area in api.json()["areas"]], len(api.json()["passages"])

    assert seen() == ([], 0)
    desk.do("enter_area", area="inn")
    assert seen() == (["Inn"], 0)
    desk.do("change_area", area="road", revealed=True)
    assert seen() == (["Inn", "Road"], 1)
    desk.do("join_areas", area="road", to="inn", secret=True)
    assert seen() == (["Inn", "Road"], 0)


def test_rest_follows_the_danger_beside_the_party(desk):
    desk.do("enter_area", area="road")
    assert not desk.game.table.place.restful
    desk.do("change_area", area="nest", safe=True)
    assert desk.game.table.place.restful
    desk.do("add_area", scenario=desk.scenario, name="Pit", safe=False, to="road")
    assert not desk.game.table.place.restful
    desk.do("part_areas", area="road", to=Area.objects.get(name="Pit").pk)
    assert desk.game.table.place.restful
    desk.do("write", kind="area", id=desk.areas["road"], field="name", text="Lane")
    assert desk.game.table.place.name == "Lane"
    desk.do("delete_area", area="road")
    assert desk.game.table.place is None
    assert Encounter.objects.get(pk=desk.encounter).area is None


def test_treasure_goes_to_the_stash_once(desk):
    desk.do("give_treasure", area="road", piece=1)
    assert "already" in desk.why_not("give_treasure", area="road", piece=1)
    assert desk.game.table.stash.gear["potion"].quantity == 1


def test_a_repeated_request_makes_one_thing_and_leads_to_it(desk):
    first, again = (desk.do("add_encounter", headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert first["HX-Redirect"] == again["HX-Redirect"]
    assert desk.campaign.encounters.count() == 2
    assert desk.client.get(again["HX-Redirect"]).status_code == 200


def test_notes_written_at_the_same_time_lose_neither(desk):
    edit = {"kind": "scenario", "id": desk.scenario, "field": "notes", "was": "SECRET plot"}
    desk.do("write", text="Mine", **edit)
    clash = desk.send("write", text="Yours", **edit)
    assert clash.status_code == 409
    assert "Mine" in clash.text and "Yours" in clash.text


def test_a_started_encounter_brings_its_hidden_enemies_and_loot(desk):
    foe = {"encounter": desk.encounter, "foe": 0}
    desk.do("add_loot", what="Potion+", bux=3, **foe)
    desk.do("change_foe", hidden=True, by=1, **foe)
    desk.do("add_foe", encounter=desk.encounter, monster="dark-wolf")
    desk.do("start_encounter", encounter=desk.encounter)
    enemies = desk.game.fight.enemies.values()
    carried = [(each.hidden, each.bux, [piece.item for piece in each.loot]) for each in enemies]
    assert sorted(carried) == [(False, 0, []), *[(True, 3, ["potion-plus"])] * 3]
    assert desk.game.fight.name == ""


def test_a_suggestion_replaces_the_enemies(desk):
    page = desk.client.get(desk.url("encounter_suggestions", desk.encounter) + "?habitat=Tundra")
    fields = unescape(re.search(r'data-fields="([^"]+)"', page.text)[1])
    form = "application/x-www-form-urlencoded"
    assert desk.client.post(desk.url("prepare_edit"), fields, form).status_code == 200
    assert all("Tundra" in foe.definition(desk.game).habitats for foe in desk.foes)


def test_a_big_bad_has_double_the_partys_power_and_keeps_its_minions(desk):
    assert desk.boss("big_bad").power == 2 * (20 + 17 + 8)
    assert [foe.count for foe in desk.foes] == [1, 1]
    assert desk.boss("none") == "dark-wolf"


def test_each_other_kind_of_boss_has_its_own_element(desk):
    assert desk.boss("shielded", mechanism="Pylon").boss.mechanism == "Pylon"
    assert desk.boss("mastermind", plan="Flood", countdown=3).boss.countdown == 3
    boss = desk.boss("transformer", forms=["cave troll", "", "Blue Dragon"]).boss
    assert [form.name for form in boss.forms] == ["Cave Troll", "Blue Dragon"]
    assert not (boss.mechanism or boss.countdown)


@pytest.mark.parametrize(
    ("action", "fields", "why"),
    [
        ("make_boss", {"foe": 0, "kind": "shielded"}, "Name the mechanism"),
        ("make_boss", {"foe": 0, "kind": "transformer", "forms": "Nobody"}, "no monster called"),
        ("change_foe", {"foe": 0, "by": 40}, "40"),
        ("remove_foe", {"foe": 0, "slug": "ghost"}, "no longer in the encounter"),
        ("add_foe", {"monster": "nobody"}, "no monster called"),
        ("add_loot", {"foe": 0}, "Name an item"),
        ("add_loot", {"foe": 0, "bux": "lots"}, "Bux"),
        ("juggle", {}, "no action called"),
    ],
)
def test_bad_input_is_refused_with_its_cause(desk, action, fields, why):
    assert why in desk.why_not(action, encounter=desk.encounter, **fields)
    assert [(foe.monster, foe.count) for foe in desk.foes] == [("dark-wolf", 2)]


def test_an_encounter_outlives_its_removed_homebrew(desk, gm):
    imp = Content(monsters=[{"name": "Imp", "hp": 3}])
    play.change(gm, desk.campaign.pk, lambda seat: homebrew.store(seat, imp) and None)
    desk.do("add_foe", encounter=desk.encounter, monster="imp")
    play.change(gm, desk.campaign.pk, lambda seat: homebrew.remove(seat, "monsters", "imp"))
    assert "No longer in the" in desk.client.get(desk.url("encounter", desk.encounter)).text
    assert "imp" in desk.why_not("start_encounter", encounter=desk.encounter)
    desk.do("remove_foe", encounter=desk.encounter, foe=1)
    desk.do("start_encounter", encounter=desk.encounter)


def test_the_page_sharpens_to_the_same_forecast_as_the_api(desk, api_for, gm):
    address = desk.url("forecast", desk.encounter) + "?fights=400&seed=7"
    while address:
        page = desk.client.get(address).text
        onward = re.search(r'hx-get="([^"]+)"', page)
        address = onward and unescape(onward[1])
    body = {"encounter": desk.encounter, "fights": 400, "seed": 7}
    address = f"/api/v1/campaigns/{desk.campaign.pk}/forecast"
    figures = api_for(gm).post(address, body, "application/json").json()
    assert "400 fights played" in page
    assert f"{figures['hp_spent']:.1f}</b>" in page
    assert f"Rounds: {figures['rounds']:.1f} " in page
    assert (figures["party_power"], figures["enemy_power"]) == (45, 2 * (9 + 0 + 10))


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 422),
        ({"enemies": ["dark-wolf"], "fights": 10**6}, 422),
        ({"enemies": ["nobody"]}, 409),
        ({"enemies": [{"monster": "dark-wolf", "count": 30}] * 2}, 409),
    ],
)
def test_the_api_refuses_a_forecast_that_it_cannot_play(desk, api_for, gm, player, body, status):
    address = f"/api/v1/campaigns/{desk.campaign.pk}/forecast"
    assert api_for(gm).post(address, body, "application/json").status_code == status
    sound = {"enemies": ["dark-wolf"], "fights": 1}
    assert api_for(player).post(address, sound, "application/json").status_code == 403


def test_a_script_prepares_and_plays_through_the_api(desk, api_for, gm, player):
    root = f"/api/v1/campaigns/{desk.campaign.pk}"

    def send(action, user=gm, **fields):
        body = {"action": action, **fields}
        return api_for(user).post(f"{root}/preparations", body, "application/json")

    scenario = send("add_scenario", name="Tower").json()["id"]
    area = send("add_area", scenario=scenario, name="Roof", safe=False).json()["id"]
    encounter = send("add_encounter", area=area, foes=[{"monster": "ghost"}]).json()["id"]
    assert send("enter_area", player, area=area).status_code == 403
    assert send("enter_area", area=area).json()["event"]["id"]
    send("start_encounter", encounter=encounter)
    assert [enemy.name for enemy in desk.game.fight.present] == ["Ghost"]
    assert send("end_scenario", scenario=scenario).status_code == 409
    assert api_for(gm).get(f"{root}/scenarios").json()[1]["areas"][0]["id"] == area
    assert api_for(gm).get(f"{root}/encounters").json()[1]["fought"]
    assert api_for(player).get(f"{root}/encounters").status_code == 404


def test_pages_make_no_more_queries_for_a_larger_scenario(desk):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in [*gm_pages(desk)[:-1], desk.url("map")]:
                desk.client.get(address)
        return len(made)

    desk.do("enter_area", area="road")
    queries()
    small = queries()
    for number in range(10):
        desk.do("add_area", scenario=desk.scenario, name=f"Room {number}", to="road")
        desk.do("copy_encounter", encounter=desk.encounter)
    queries()
    assert queries() == small
