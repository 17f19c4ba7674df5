"""A tap does what the finger meant: once, on what was under it, and after asking if it must."""

import pytest
from playwright.sync_api import expect

from sheets.models import Character, Encounter, Event, Share
from tests.factories import do, make_campaign, make_character

WATCH_SHIFTS = """() => {
    window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((each) => shift += each.value))
        .observe({type: "layout-shift"});
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture
def mira(server, gm, player):
    return make_character(player, make_campaign(gm, player), xp=2)


@pytest.fixture
def sheet(phone, player, mira):
    page = phone(player)
    page.goto(f"/characters/{mira.id}/")
    return page


def button(within, name):
    return within.get_by_role("button", name=name)


def roll_shoot(page):
    """Writes keep their order, so every earlier tap has been answered once this one has."""
    button(page, "Roll Shoot").press("Enter")
    expect(page.locator("#tray")).to_contain_text("Mira rolls Shoot")


def test_a_double_tap_rolls_once_and_a_later_tap_rolls_again(sheet):
    aura = button(sheet, "Roll Aura")
    aura.dblclick()
    aura.click()
    roll_shoot(sheet)
    assert Event.objects.filter(action="roll").count() == 3


def test_a_double_tap_in_a_panel_acts_once(sheet):
    sheet.locator("#vital-hp").tap()
    sheet.locator("#amount-hp").fill("3")
    button(sheet, "Damage").last.dblclick()
    expect(sheet.get_by_role("dialog")).to_have_count(0)
    roll_shoot(sheet)
    assert Character.objects.get().hp == 17
    assert Event.objects.filter(action="roll").count() == 1


def test_every_tap_on_an_amount_counts(laptop, gm, mira):
    wolves = Encounter.objects.create(
        campaign=mira.campaign, name="Wolves", lineup=[{"monster": "dark-wolf"}]
    )
    page = laptop(gm)
    page.goto(f"/campaigns/{mira.campaign_id}/prepare/encounters/{wolves.pk}/")
    button(page, "One more Dark Wolf").click(click_count=3)
    expect(page.locator(".stepper .number")).to_have_text("4")


@pytest.mark.parametrize("scrolled", [0, 250])
def test_a_banner_that_arrives_moves_nothing_under_the_finger(sheet, player, mira, scrolled):
    sheet.evaluate(f"document.fonts.ready.then(() => scrollTo(0, {scrolled}))")
    before = button(sheet, "Roll Shoot").bounding_box()
    sheet.evaluate(WATCH_SHIFTS)
    do(player, mira, "roll", skill="melee", dice=[2])
    expect(sheet.locator("#announcer")).to_contain_text("A level-up is ready.")
    sheet.evaluate(TWO_FRAMES)
    assert button(sheet, "Roll Shoot").bounding_box() == pytest.approx(before, abs=1)
    if not scrolled:
        expect(button(sheet, "Level up")).to_be_in_viewport(ratio=1)
        assert sheet.evaluate("shift") < 0.01


@pytest.mark.parametrize("scrolled", [0, 20, 250])
def test_a_banner_that_leaves_moves_nothing_under_the_finger(sheet, gm, mira, scrolled):
    do(gm, mira, "adjust", pool="xp", by=1)
    sheet.reload()
    sheet.evaluate(f"document.fonts.ready.then(() => scrollTo(0, {scrolled}))")
    before = button(sheet, "Roll Shoot").bounding_box()
    do(gm, mira, "adjust", pool="xp", by=-1)
    expect(button(sheet, "Level up")).to_have_count(0)
    sheet.evaluate(TWO_FRAMES)
    assert button(sheet, "Roll Shoot").bounding_box() == pytest.approx(before, abs=1)
    sheet.evaluate("scrollTo(0, 300)")
    expect(sheet.locator("#sheet-tabs")).to_have_css("margin-top", "0px")


def test_a_drastic_button_asks_first_and_cancel_gives_the_focus_back(laptop, gm, mira, axe):
    Share.objects.create(campaign=mira.campaign)
    page = laptop(gm)
    page.goto(f"/campaigns/{mira.campaign_id}/settings/")
    revoke = button(page, "Revoke")
    revoke.press("Enter")
    expect(page.get_by_role("dialog", name="Are you sure?")).to_contain_text("will stop working")
    axe(page)
    page.keyboard.press("Enter")
    expect(revoke).to_be_focused()
    assert Share.objects.exists()
    revoke.click()
    button(page, "Go ahead").click()
    expect(revoke).to_have_count(0)
    assert not Share.objects.exists()


def test_a_turn_is_announced_and_the_focus_stays_put(sheet, gm, mira):
    aura = button(sheet, "Roll Aura")
    aura.focus()
    do(gm, mira.campaign, "start_fight", enemies=["dark-wolf"], dice=[15])
    expect(sheet.locator("#announcer")).to_contain_text("Your turn")
    expect(aura).to_be_focused()
