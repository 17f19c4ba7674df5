"""Results, questions and errors: what moves, what stays still, and that all can read them."""

import pytest
from playwright.sync_api import expect

from tests.browser.touring import FLATTEN, MISFITS
from tests.factories import do, make_character

WATCH_MOTION = """() => {
    window.moved = new Set();
    addEventListener("animationstart", (event) => moved.add(event.animationName));
    addEventListener("transitionrun", (event) => moved.add(event.propertyName));
}"""
ALL_BUT_THE_MASTERY = ("help-the-helpless", "feint", "double-cut", "flawless-parry", "wind-blade")
MOMENTS = {
    "Breakthrough": ("Aura odds and options", "20"),
    "Level up!": ("Level up", "More HP", "Roll d4"),
    "Crystal mastered!": ("Level up", "Learn a class skill", "Earthquake"),
}


@pytest.fixture
def mira(server, player):
    return make_character(player, None, *(f"knight/{each}" for each in ALL_BUT_THE_MASTERY), xp=3)


@pytest.fixture
def open_sheet(phone, player, mira):
    def open_sheet(tab="", **options):
        page = phone(player, **options)
        page.goto(f"/characters/{mira.id}/{tab}")
        page.evaluate(WATCH_MOTION)
        return page

    return open_sheet


@pytest.fixture
def readable(axe):
    def readable(page):
        page.evaluate(FLATTEN)
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            axe(page, ["#dock", "dialog[open]", "#refusal", "main.narrow"])
        assert not page.locator("body").evaluate(MISFITS, True)

    return readable


def taps(page, first, *in_panel):
    page.get_by_role("button", name=first).first.tap()
    for words in in_panel:
        page.locator("dialog[open] :is(button, summary):visible", has_text=words).last.tap()


def has_moved(page, *names):
    for name in names:
        page.wait_for_function("(name) => moved.has(name)", arg=name)


def test_a_die_tumbles_and_a_gauge_drains(open_sheet):
    page = open_sheet()
    taps(page, "Roll Aura")
    has_moved(page, "tumble")
    taps(page, "HP 20", "15", "Damage")
    has_moved(page, "width")


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_moment_shines_and_holds_up_nothing(open_sheet, moment):
    page = open_sheet()
    taps(page, *MOMENTS[moment])
    expect(page.locator("#tray .moment").last).to_have_text(moment)
    has_moved(page, "rays", "glow")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("moment", MOMENTS)
def test_under_reduced_motion_a_moment_is_still_and_announced(open_sheet, readable, moment):
    page = open_sheet(reduced_motion="reduce")
    taps(page, *MOMENTS[moment])
    expect(page.locator("#announcer")).to_contain_text(moment)
    readable(page)
    assert page.evaluate("moved.size") == 0


def test_questions_refusals_and_errors_are_accessible(open_sheet, readable, player, mira):
    page = open_sheet("journal/", reduced_motion="reduce")
    notes = page.get_by_role("textbox", name="Notes")
    notes.focus()
    do(player, mira, "write", field="notes", text="The duke lies.")
    notes.fill("I owe Bo.")
    notes.blur()
    expect(page.get_by_role("dialog", name="Two versions")).to_be_visible()
    readable(page)
    page.get_by_role("button", name="Keep both").tap()

    taps(page, "BUX 9", "15", "Spend")
    expect(page.get_by_role("alert")).to_be_visible()
    readable(page)
    page.keyboard.press("Escape")

    player.real_dice = True
    player.save()
    taps(page, *MOMENTS["Level up!"])
    expect(page.get_by_role("dialog", name="Roll a d4")).to_be_visible()
    readable(page)

    page.goto("/nowhere/")
    readable(page)
