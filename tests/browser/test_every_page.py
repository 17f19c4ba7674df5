"""Every page and panel, as listed for the access test: accessible in both themes, and fitting."""

from functools import partial

import pytest

from rules.engine.terms import STATS
from sheets.models import Character
from tests.browser.touring import FLATTEN, MISFITS, UNFOLD, panels
from tests.factories import do
from tests.sheets.access.test_routes import Visitor, calls
from tests.sheets.access.world import make_world

# 200% zoom on a small laptop leaves 640 px, and 400% leaves 320.
LOOKS = (("dark", 1280), ("light", 320))
PAGE, PANEL = "<!doctype html>", '<div class="window-head">'
GM_SEES_MORE = ("campaign", "campaign_settings", "handouts", "manage", "commands_panel")
CHANGED_BY_A_FIGHT = ("sheet", "fight_tab", "campaign", "fight", "display")
WHOSE = {
    "signed out": lambda call: "signed out" in call.allowed,
    "owner": lambda call: "owner" in call.allowed and "signed out" not in call.allowed,
    "gm": lambda call: call.allowed == {"gm"} or call.route in GM_SEES_MORE,
}


@pytest.fixture
def world(server, gm, player, teammate, make_user):
    """At peace, with banners for a level-up and for the price of waking."""
    world = make_world(gm, player, teammate, make_user("Removed"), fighting=False)
    mira = Character.objects.get(pk=world["character_id"])
    do(gm, mira, "adjust", pool="xp", by=3)
    do(gm, mira, "adjust", pool="hp", by=-mira.hp)
    do(player, mira, "revive", dice=[12, 5])
    do(gm, mira, "set_status", status="poison")
    do(player, mira, "recruit", name="Pip", stats=dict.fromkeys(STATS, 2))
    return world


def start_fight(gm, world):
    mira = Character.objects.get(pk=world["character_id"])
    do(gm, mira, "take_consequence", skill="aura")
    do(gm, mira, "set_status", status="poison", on=False)
    do(gm, mira.campaign, "start_fight", enemies=["dark-wolf"], dice=[19, 3, 2])


def answering_with(opening, visitor, wanted):
    """The addresses of the wanted routes whose answers start so, each with its route."""
    for call in calls():
        if call.method == "GET" and wanted(call) and not any(map(call.route.count, ("pdf", ":"))):
            response, _ = visitor.make(call)
            if response.words.lstrip().startswith(opening):
                yield call.route, response.wsgi_request.get_full_path()


def faults_of(page, axe, on_a_phone, dialog=None):
    root = dialog or page.locator("body")
    root.evaluate(UNFOLD)
    for theme, width in LOOKS:
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 640})
        for fault in root.evaluate(MISFITS, on_a_phone and width < 640):
            yield f"{width} px: {fault}"
        # With all of it in view, no pinned bar hides what scrolling would show.
        height = (dialog.locator(".panel-frame") if dialog else root).evaluate(
            "it => it.scrollHeight"
        )
        page.set_viewport_size({"width": width, "height": int(height * 1.2)})
        try:
            axe(page, "dialog[open]" if dialog else None)
        except AssertionError as fault:
            yield f"{theme}, {width} px: {fault}"


@pytest.mark.parametrize("who", WHOSE)
def test_every_page_and_panel_is_accessible_and_fits(world, open_page, axe, gm, player, who):
    user, mine = {"gm": gm, "owner": player}.get(who), WHOSE[who]
    visitor, page = Visitor(user, world), open_page(user, reduced_motion="reduce")
    check, opened, faults = partial(faults_of, page, axe, who != "gm"), set(), []

    def tour(wanted):
        for route, address in answering_with(PAGE, visitor, wanted):
            page.goto(address)
            page.evaluate(FLATTEN)
            faults.extend(f"{route}, {fault}" for fault in check())
            for kind, dialog in panels(page, opened):
                faults.extend(f"{kind}, {fault}" for fault in check(dialog))

    tour(mine)
    start_fight(gm, world)
    tour(lambda call: mine(call) and call.route in CHANGED_BY_A_FIGHT)
    listed = {route for route, _ in answering_with(PANEL, visitor, mine)}
    if who == "owner":
        listed.remove("commands_panel")  # Only the GM's page of a fight has a button for it.
    faults += [f"nothing opened {route}" for route in listed - {kind[0] for kind in opened}]
    assert listed
    assert not faults, "\n".join(faults)
