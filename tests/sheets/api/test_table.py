import pytest

from tests.factories import make_campaign
from tests.sheets.api.test_api import Caller


@pytest.fixture
def table(gm, player):
    return f"campaigns/{make_campaign(gm, player).pk}"


def test_a_player_reads_a_handout_once_it_is_shown(api_for, gm, player, table):
    writer, reader = Caller(api_for(gm)), Caller(api_for(player))
    writer.post(f"{table}/handouts", {"title": "Map", "text": "North"})
    assert reader.get(f"{table}/handouts") == []
    (draft,) = writer.get(f"{table}/handouts")
    writer.post(f"{table}/handouts?handout={draft['id']}", {"title": "Map", "audience": "table"})
    assert [each["title"] for each in reader.get(f"{table}/handouts")] == ["Map"]
    writer.client.delete(f"/api/v1/{table}/handouts/{draft['id']}")
    assert writer.get(f"{table}/handouts") == []


def test_notes_written_from_a_stale_text_are_refused_with_the_current_one(api_for, gm, table):
    api = Caller(api_for(gm))
    api.post(f"{table}/notes", {"text": "First", "was": ""})
    assert api.post(f"{table}/notes", {"text": "Second", "was": ""}, 409)["theirs"] == "First"
    assert api.get(f"{table}/notes") == {"text": "First"}


def test_the_gm_promotes_and_removes_members_and_renews_the_invitation(api_for, gm, player, table):
    api, other = Caller(api_for(gm)), Caller(api_for(player))
    old = api.get(table)["invitation"]
    assert api.post(f"{table}/invitation")["invitation"] != old
    api.post(f"{table}/members/{player.pk}", {"role": "gm"})
    assert other.get(table)["role"] == "gm"
    api.client.delete(f"/api/v1/{table}/members/{player.pk}")
    other.get(table, 404)
