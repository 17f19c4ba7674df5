from contextlib import closing

from benchmarks.timing import Call, Stream
from sheets import access
from sheets.models import Campaign, Character
from tests.factories import do, make_character

ALLY = {"name": "Pip", "stats": {"grace": 4, "intellect": 1, "might": 3, "spirit": 2}}


def test_whoever_starts_a_campaign_is_its_gm(client_for, outsider):
    client = client_for(outsider)
    assert client.post("/campaigns/new/", {"name": " "}).json()["field"] == "name"
    board = client.post("/campaigns/new/", {"name": "Embers"})["HX-Redirect"]
    assert "Invite your players" in client.get(board).text


def test_a_removed_player_keeps_their_characters_and_cannot_walk_back_in(
    send, client_for, gm, player, campaign, mira, bram, at
):
    do(player, mira, "recruit", **ALLY)
    make_character(player, campaign, name="Second")
    do(gm, campaign, "start_fight", enemies=["dark-wolf"])
    assert send(gm, "remove_member", player.pk).status_code == 200

    assert set(player.characters.values_list("name", flat=True)) == {"Mira", "Pip", "Second"}
    assert list(campaign.characters.all()) == [bram]
    assert list(access.seat_at(gm, campaign.pk).game.fight.fighters) == [str(bram.pk)]
    client = client_for(player)
    assert client.get(f"/characters/{mira.pk}/").status_code == 200
    assert client.get(at("campaign")).status_code == 404
    assert client.post(f"/join/{campaign.invitation}/").status_code == 404
    assert client_for(gm).get(f"/characters/{mira.pk}/").status_code == 404


def test_removing_a_player_ends_their_stream(server, send, client_for, gm, player, campaign, mira):
    cookie = {"Cookie": f"sessionid={client_for(player).session.session_key}"}
    with closing(Stream(server.port, Call(f"/live/{campaign.pk}/", cookie))) as stream:
        stream.next()
        send(gm, "remove_member", player.pk)
        assert stream.next("gone") == "gone"


def test_a_player_can_leave_but_remove_nobody_else(send, player, teammate, campaign):
    assert send(player, "remove_member", teammate.pk).status_code == 403
    assert send(player, "remove_member", player.pk)["HX-Redirect"] == "/"
    assert Campaign.objects.get().invitation == campaign.invitation
    assert (player.memberships.count(), teammate.memberships.count()) == (0, 1)


def test_a_co_gm_gets_the_board_and_a_campaign_always_keeps_a_gm(send, read, gm, player):
    assert "needs a GM" in send(gm, "remove_member", gm.pk).json()["detail"]
    assert "needs a GM" in send(gm, "set_role", gm.pk, role="player").json()["detail"]
    assert send(player, "set_role", player.pk, role="gm").status_code == 403
    send(gm, "set_role", player.pk, role="gm")
    send(gm, "set_role", gm.pk, role="player")
    assert 'id="board"' in read(player, "campaign")
    assert 'id="board"' not in read(gm, "campaign")


def test_a_gm_who_steps_down_is_not_sent_the_gms_page(client_for, send, gm, player, at):
    send(gm, "set_role", player.pk, role="gm")
    here = {"HX-Current-URL": f"http://testserver{at('campaign_settings')}"}
    answer = client_for(gm).post(at("set_role", gm.pk), {"role": "player"}, headers=here)
    assert "At the table" in answer.text
    assert "/join/" not in answer.text


def test_the_gm_keeps_the_sheet_of_someone_on_paper(client_for, read, gm, campaign):
    address = f"/characters/new/?paper&campaign={campaign.pk}"
    client_for(gm).post(address, {"surprise": "true", "name": "Inkwell"})
    assert Character.objects.get(name="Inkwell").owner is None
    assert "On paper" in read(gm, "campaign")


def test_players_read_the_house_rules_that_the_gm_switches_on(send, read, gm, player):
    rule = "A hit deals at least 1 damage"
    assert rule not in read(player, "campaign_settings")
    send(gm, "campaign_act", action="set_house_rules", **{"rules.minimum_damage_one": "true"})
    send(gm, "campaign_act", action="set_shop", open="false")
    assert rule in read(player, "campaign_settings")
    assert "The shop is closed" in read(player, "campaign_settings")


def test_a_campaigns_name_is_checked_and_stays_text(send, read, gm, player):
    assert send(gm, "rename_campaign", name="x" * 61).json()["field"] == "name"
    send(gm, "rename_campaign", name="<i>Embers</i>")
    assert "<h1>&lt;i&gt;Embers" in read(player, "campaign")
