"""Every route that answers a GET with a whole page, as listed for the access test."""

import pytest

from tests.sheets.access.test_routes import Visitor, calls
from tests.sheets.access.world import make_world

# 200% zoom on a small laptop leaves 640 px, and 400% leaves this.
NARROWEST = 320


@pytest.fixture
def pages(server, gm, player, teammate, make_user):
    """Gives the addresses of the wanted pages that someone may open."""
    world = make_world(gm, player, teammate, make_user("Removed"))

    def pages(user, wanted):
        visitor = Visitor(user, world)
        for call in calls():
            if call.method != "GET" or not wanted(call) or "pdf" in call.route:
                continue
            response, _ = visitor.make(call)
            if response.words.lstrip().startswith("<!doctype html>"):
                yield response.wsgi_request.get_full_path()

    return pages


WHOSE = {
    "signed out": lambda call: "signed out" in call.allowed,
    "owner": lambda call: "owner" in call.allowed and "signed out" not in call.allowed,
    "gm": lambda call: call.allowed == {"gm"} or call.route in ("campaign", "campaign_settings"),
}


@pytest.mark.parametrize("who", WHOSE)
def test_every_page_is_accessible_in_both_themes_and_reflows(
    pages, open_page, axe, gm, player, who
):
    user = {"gm": gm, "owner": player}.get(who)
    addresses, faults = list(pages(user, WHOSE[who])), []
    assert len(addresses) >= 10
    page = open_page(user, reduced_motion="reduce")
    for address in addresses:
        page.goto(address)
        for theme, width in (("dark", 1280), ("light", NARROWEST)):
            page.set_viewport_size({"width": width, "height": 640})
            page.emulate_media(color_scheme=theme)
            needed = page.locator("html").evaluate("(it) => [it.scrollWidth, it.scrollHeight]")
            # With the whole page in view, no pinned bar hides what scrolling would show.
            page.set_viewport_size({"width": width, "height": needed[1]})
            try:
                assert needed[0] <= width, "scrolls sideways"
                axe(page)
            except AssertionError as fault:
                faults.append(f"{address}, {theme}, {width} px: {fault}")
    assert not faults, "\n".join(faults)
