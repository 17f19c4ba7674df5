from playwright.sync_api import expect

from tests.factories import do, make_campaign, make_character


def test_a_teammates_tap_shows_without_a_request_and_more_than_that_is_fetched(
    phone, gm, player, teammate
):
    campaign = make_campaign(gm, player, teammate)
    mine, theirs = make_character(player, campaign), make_character(teammate, campaign, name="Oren")
    page, redraws = phone(player), []
    with page.expect_response(lambda response: "/live/" in response.url):
        page.goto(f"/characters/{mine.pk}/")
    page.on("request", lambda request: "redraw" in request.headers and redraws.append(request))
    oren = page.locator("#companions").get_by_role("row", name="Oren")

    do(teammate, theirs, "adjust", pool="hp", by=-7)
    expect(oren).to_contain_text("13/20")
    assert not redraws

    do(teammate, theirs, "adjust", pool="hp", by=-13)
    expect(oren).to_contain_text("knocked out")
    assert len(redraws) == 1
