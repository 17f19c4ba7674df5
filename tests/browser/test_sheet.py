"""The sheet on a phone. Each test makes exactly the taps that its task is allowed."""

import pytest
from playwright.sync_api import expect

from rules.engine.content import Armor
from tests.factories import do, make_campaign, make_character


@pytest.fixture
def open_sheet(phone, player):
    def open_sheet(*skills, campaign=None, **fields):
        character = make_character(player, campaign, *skills, **{"skills": {"melee": 3}, **fields})
        page = phone(player)
        page.goto(f"/characters/{character.id}/")
        return page, character

    return open_sheet


def tap(page, *names):
    for name in names:
        top = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
        top.get_by_role("button", name=name, exact=True).last.tap()


def open_panel(page, name):
    page.get_by_role("button", name=name).tap()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_one_tap_rolls_and_the_result_is_announced(open_sheet):
    page, _ = open_sheet()
    tap(page, "Roll Melee +3")
    expect(page.locator("#tray")).to_contain_text("+ 3 Melee =")
    expect(page.locator("#announcer[aria-live]")).to_contain_text("Mira rolls Melee")
    expect(page.locator("#latest")).to_contain_text("Mira rolls Melee")


def test_two_taps_roll_epic_with_both_dice_shown(open_sheet):
    page, _ = open_sheet()
    open_panel(page, "Melee odds and options")
    tap(page, "Epic")
    expect(page.locator("#tray .die")).to_have_count(2)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_two_taps_enter_a_real_die_and_a_fail_gives_xp(open_sheet):
    page, _ = open_sheet()
    open_panel(page, "Melee odds and options")
    tap(page, "6")
    expect(page.locator("#tray")).to_contain_text("d20 6 + 3 Melee = 9")
    expect(page.locator("#vital-xp")).to_have_text("XP 1")
    expect(page.locator("#latest")).to_contain_text("real dice")


def test_a_player_with_real_dice_is_asked_for_every_face(open_sheet, player):
    player.real_dice = True
    player.save()
    page, _ = open_sheet(hp=0)
    tap(page, "Revive Roll")
    expect(page.get_by_role("dialog", name="Roll a d20")).to_be_visible()
    tap(page, "12")
    expect(page.get_by_role("dialog", name="Roll a d8")).to_be_visible()
    tap(page, "5")
    expect(page.locator("#vital-hp")).to_contain_text("6/20")
    open_panel(page, "Choose")
    tap(page, "Lower Melee to +2")
    expect(page.get_by_role("button", name="Roll Melee +2")).to_be_visible()


def test_a_story_toggle_changes_the_odds_and_the_roll(open_sheet):
    page, _ = open_sheet("knight/help-the-helpless")
    open_panel(page, "Melee odds and options")
    page.get_by_label("Help the Helpless").tap()
    expect(page.locator("#roll-odds tbody tr").first).to_contain_text("51%")
    tap(page, "Roll")
    expect(page.locator("#tray")).to_contain_text("Epic: Help the Helpless")


def test_three_taps_change_hp_and_one_undoes_a_knock_out(open_sheet):
    page, _ = open_sheet(hp=5, statuses=("poison",))
    open_panel(page, "HP 5")
    tap(page, "12", "Damage")
    expect(page.locator("#vitals")).to_contain_text("Knocked out")
    expect(page.locator("#vitals")).not_to_contain_text("Poison")
    page.locator("#tray").get_by_role("button", name="Undo").tap()
    expect(page.locator("#vital-hp")).to_contain_text("5/20")
    expect(page.locator("#vitals")).to_contain_text("Poison")


def test_a_refusal_shows_in_the_panel_and_keeps_the_amount(open_sheet):
    page, _ = open_sheet()
    open_panel(page, "BUX 9")
    tap(page, "15", "Spend")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Mira has 9")
    expect(page.locator("#amount-bux")).to_have_value("15")


def test_one_tap_makes_every_status_check(open_sheet):
    page, _ = open_sheet(statuses=("bleed", "burn"), checks_due=True)
    tap(page, "Make the checks")
    expect(page.locator("#tray")).to_contain_text("against Bleed")
    expect(page.locator("#tray")).to_contain_text("against Burn")
    expect(page.locator("#checks-due")).to_have_count(0)


def test_a_rest_in_the_field_asks_which_status_ends(open_sheet):
    page, _ = open_sheet(hp=3, statuses=("bleed", "burn"))
    open_panel(page, "Rest")
    tap(page, "Rest in the field")
    expect(page.locator("#vital-hp")).to_contain_text("13/20")
    page.locator("#banners").get_by_role("button", name="Burn").tap()
    expect(page.locator(".vitals-states")).to_have_text("Bleed")


def test_an_assist_waits_on_the_other_sheet(open_sheet, gm, player, teammate):
    campaign = make_campaign(gm, player, teammate)
    bo = make_character(teammate, campaign, name="Bo")
    page, mira = open_sheet(campaign=campaign)
    do(teammate, bo, "assist", target=str(mira.id), skill="aura", dice=[19])
    expect(page.locator("#statuses")).to_contain_text("Epic from Bo’s assist")
    open_panel(page, "Assist")
    tap(page, "Melee +3")
    expect(page.locator("#tray")).to_contain_text("to assist Bo")


def test_a_roll_request_out_of_view_is_pointed_to(open_sheet, gm, player):
    campaign = make_campaign(gm, player)
    page, _ = open_sheet(campaign=campaign)
    page.get_by_role("contentinfo").scroll_into_view_if_needed()
    do(gm, campaign, "request_roll", skill="sense", note="Something stirs.")
    tap(page, "Something stirs.")
    expect(page.locator("#nudge")).to_be_hidden()
    tap(page, "Roll Sense")
    expect(page.locator("#tray")).to_contain_text("Mira rolls Sense")


def test_a_hit_can_be_taken_through_armor(open_sheet):
    page, _ = open_sheet(gear=[Armor(name="Mail", rating=2, equipped=True)])
    open_panel(page, "HP 20")
    tap(page, "Count armor and elements…")
    expect(page.get_by_role("dialog", name="Take a hit")).to_be_visible()
    tap(page, "7", "Take the hit")
    expect(page.locator("#vital-hp")).to_contain_text("15/20")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_button_that_is_off_says_why(open_sheet):
    page, _ = open_sheet()
    page.get_by_role("button", name="Assist").tap(force=True)
    expect(page.get_by_role("alert")).to_contain_text("needs a companion")


def test_a_crowded_sheet_fits_a_phone(open_sheet):
    every = ("bleed", "blind", "burn", "mania", "numb", "poison", "scared")
    page, _ = open_sheet("knight/*", "monk/*", "warrior", name="W" * 60, statuses=every, bux=10**8)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("contentinfo").scroll_into_view_if_needed()
    vitals = page.locator("#vitals").bounding_box()
    assert vitals["y"] == 0
    assert vitals["height"] <= 0.15 * 640
    for button in page.locator("main button:visible:not(.mention, .explain)").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 43.9, button.inner_text()


def test_damage_can_be_typed_with_the_keyboard_open(open_sheet):
    page, _ = open_sheet()
    open_panel(page, "HP 20")
    page.set_viewport_size({"width": 360, "height": 300})
    page.locator("#amount-hp").fill("17")
    tap(page, "Damage")
    expect(page.locator("#vital-hp")).to_contain_text("3/20")


def test_the_keyboard_alone_changes_hp_and_keeps_its_place(open_sheet):
    page, _ = open_sheet(statuses=("poison",))
    page.locator("#vital-hp").focus()
    page.keyboard.press("Enter")
    page.keyboard.type("4\n")
    expect(page.locator("#vital-hp")).to_contain_text("16/20")
    expect(page.locator("#vital-hp")).to_be_focused()
    burn = page.locator(".statuses").get_by_role("button", name="Burn")
    burn.press("Enter")
    expect(burn).to_have_attribute("aria-pressed", "true")
    expect(burn).to_be_focused()


def test_the_keyboard_keeps_its_place_after_undo_and_after_a_fetched_panel(open_sheet):
    page, _ = open_sheet()
    options = page.get_by_role("button", name="Aura odds and options")
    options.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.type("14\n")
    expect(page.locator("#announcer")).to_contain_text("d20 14")
    expect(options).to_be_focused()
    page.locator("#tray").get_by_role("button", name="Undo").press("Enter")
    expect(page.locator("#latest .undone")).to_have_count(1)
    expect(options).to_be_focused()


def test_printing_from_the_dark_theme_gives_dark_ink(open_sheet):
    page, _ = open_sheet()
    page.emulate_media(media="print")
    for part in ("h1", "#vitals"):
        expect(page.locator(part)).to_have_css("color", "rgb(19, 27, 69)")
    expect(page.locator("#vitals")).to_have_css("background-image", "none")
