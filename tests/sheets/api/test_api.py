import pytest

from rules.engine.actions import ACTIONS

pytestmark = pytest.mark.django_db

TESSA = {
    "name": "Tessa",
    "stats": {"grace": 7, "intellect": 1, "might": 10, "spirit": 4},
    "skills": {"melee": 3},
    "crystals": [{"class": "knight"}],
}


class Caller:
    def __init__(self, client):
        self.client = client

    def get(self, path, status=200):
        return self._checked(self.client.get(f"/api/v1/{path}"), status)

    def post(self, path, body=None, status=200, **headers):
        sent = self.client.post(f"/api/v1/{path}", body, "application/json", headers=headers)
        return self._checked(sent, status)

    def _checked(self, response, status):
        assert response.status_code == status, response.content
        assert status < 400 or isinstance(response.json()["detail"], str)
        return response.json()


@pytest.fixture
def api(api_for, gm):
    return Caller(api_for(gm))


@pytest.fixture
def tessa(api):
    return f"characters/{api.post('characters', TESSA, 201)['id']}"


@pytest.fixture
def campaign(api, tessa):
    path = f"campaigns/{api.post('campaigns', {'name': 'Rust and Rime'}, 201)['id']}"
    api.post(f"{path}/characters", {"character": tessa.split("/")[1]})
    return path


def test_a_call_needs_a_token(client):
    assert "token" in Caller(client).get("characters", 401)["detail"]


def test_the_openapi_document_has_every_action(client):
    schemas = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    assert schemas["AnyAction"]["discriminator"]["mapping"].keys() == ACTIONS.keys()


def test_a_short_file_takes_the_starting_values(api, tessa):
    sheet = api.get(tessa)
    assert (sheet["hp"], sheet["sp"]) == ({"current": 20, "max": 20}, {"current": 17, "max": 17})
    assert (sheet["level"], sheet["bux"], sheet["items"][0]["item"]) == (1, 9, "potion")
    assert [(each["name"], each["equipped"]) for each in sheet["weapons"]] == [
        ("Short Sword", True)
    ]
    assert sheet["crystals"][0]["skills"] == ["disarm"]


def test_a_roll_answers_with_its_total_and_outcome(api, tessa):
    roll = {"action": "roll", "skill": "melee", "edge": "epic", "dice": [4, 17]}
    event = api.post(f"{tessa}/actions", roll)["event"]
    assert (event["total"], event["outcome"], event["real_dice"]) == (20, "success", True)


def test_a_key_acts_once_and_the_event_can_be_undone(api, tessa):
    hit = {"action": "adjust", "pool": "hp", "by": -3}
    first, second = (api.post(f"{tessa}/actions", hit, idempotency_key="k") for _ in range(2))
    assert (first, first["character"]["hp"]["current"]) == (second, 17)
    api.post(f"events/{first['event']['id']}/undo")
    assert api.get(tessa)["hp"]["current"] == 20


def test_a_key_makes_one_character_and_one_campaign(api):
    for path, body in (("characters", TESSA), ("campaigns", {"name": "Once"})):
        made = {api.post(path, body, 201, idempotency_key=path)["id"] for _ in range(2)}
        assert made == {each["id"] for each in api.get(path)}


@pytest.mark.parametrize(
    ("body", "status", "why"),
    [
        ({"action": "dance"}, 422, "dance"),
        ({"action": "roll", "skill": "cooking"}, 422, "skill"),
        ({"action": "roll", "skill": "melee", "dice": [21]}, 409, "no face 21"),
        ({"action": "roll", "skill": "melee", "edge": "epic", "dice": [2]}, 409, "Roll a d20"),
        ({"action": "buy", "item": "yacht"}, 409, "260 bux"),
        ({"action": "level_up", "choice": "hp"}, 409, "3 XP"),
        ({"action": "end_fight"}, 409, "belongs to the campaign"),
        ('{"action": "roll",', 400, "parse"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(api, tessa, body, status, why):
    before = api.get(tessa)
    assert why in api.post(f"{tessa}/actions", body, status)["detail"]
    assert api.get(tessa) == before


def test_what_is_not_yours_is_not_found(api_for, outsider, tessa, campaign):
    stranger = Caller(api_for(outsider))
    for path in (tessa, campaign, f"{tessa}/events", "characters/not-an-id"):
        stranger.get(path, 404)


def test_a_fight_through_the_api(api, api_for, player, tessa, campaign):
    fight = api.post(f"{campaign}/fights", {"enemies": ["dark-wolf", "dark-wolf"]}, 201)
    wolf = fight["enemies"][0]
    assert (wolf["name"], wolf["hp"]) == ("Dark Wolf 1", {"current": 9, "max": 9})
    api.post(f"{tessa}/actions", {"action": "attack", "targets": [wolf["id"]], "dice": [18, 6]})
    assert api.get(f"fights/{fight['id']}")["enemies"][0]["hp"]["current"] == 3

    friend = Caller(api_for(player))
    friend.post("invitations", {"invitation": api.get(campaign)["invitation"]})
    seen = friend.get(f"fights/{fight['id']}")["enemies"][0]
    assert (seen["looks"], "hp" in seen) == ("badly hurt", False)
    assert "invitation" not in friend.get(campaign)
    friend.post(f"{campaign}/actions", {"action": "end_fight"}, 403)


def test_the_gm_acts_on_named_characters(api, tessa, campaign):
    reward = {"action": "adjust", "pool": "bux", "by": 5}
    api.post(f"{campaign}/actions?characters={tessa.split('/')[1]}", reward)
    assert api.get(tessa)["bux"] == 14
    assert api.get(f"{campaign}/events")[0]["facts"][0]["text"] == "Tessa gains 5 bux."


def test_every_option_is_an_action_ready_to_send(api, tessa):
    attack = api.get(f"{tessa}/options")[0]
    assert (attack["name"], attack["odds"]) == ("Short Sword", [0.3, 0.4, 0.3])
    event = api.post(f"{tessa}/actions", attack["action"] | {"dice": [18, 5]})["event"]
    assert event["facts"][-1]["text"] == "Short Sword deals 5 damage."
