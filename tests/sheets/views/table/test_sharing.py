from sheets.models import Share
from tests.factories import do


def test_the_display_shows_the_party_to_anyone_until_it_is_revoked(send, read, client, gm, mira):
    send(gm, "share_display")
    send(gm, "share_display")
    link = f"/display/{Share.objects.get().token}/"
    assert link in read(gm, "campaign_settings")
    for query in ("", "?overlay"):
        page = client.get(link + query).text
        assert "Mira" in page
        assert "data-post" not in page
    send(gm, "share_display", revoke="true")
    assert client.get(link).status_code == 404


def test_the_display_follows_the_party_into_a_fight(client, gm, campaign, mira):
    do(gm, campaign, "start_fight", enemies=["dark-wolf"])
    page = client.get(f"/display/{Share.objects.create(campaign=campaign).token}/").text
    assert "Dark Wolf" in page
    assert "Mira" in page


def test_a_sheets_link_shows_that_sheet_alone_until_it_is_revoked(
    client, client_for, player, mira, bram
):
    owner, switch = client_for(player), f"/characters/{mira.pk}/share/"
    owner.post(switch)
    token = Share.objects.get().token
    assert f"/shared/{token}/" in owner.get(f"/characters/{mira.pk}/manage/").text
    page = client.get(f"/shared/{token}/").text
    assert ("Mira" in page, "Bram" in page, "data-post" in page) == (True, False, False)
    assert client.get(f"/display/{token}/").status_code == 404
    owner.post(switch, {"revoke": "true"})
    assert client.get(f"/shared/{token}/").status_code == 404


def test_the_displays_token_opens_no_sheet(client, campaign, mira):
    token = Share.objects.create(campaign=campaign).token
    assert client.get(f"/shared/{token}/").status_code == 404
