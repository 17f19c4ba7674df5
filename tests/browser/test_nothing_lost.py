"""Taps and typed text, through live updates, reloads and lost connections."""

import pytest
from playwright.sync_api import expect

from sheets.models import Character, Event
from tests.conftest import PASSWORD
from tests.factories import do, make_campaign, make_character
from tests.serving import HOST


@pytest.fixture
def mira(server, gm, player):
    return make_character(player, make_campaign(gm, player), xp=3)


@pytest.fixture
def sheet(phone, player, mira):
    page = phone(player)
    page.goto(f"/characters/{mira.id}/")
    return page


@pytest.fixture
def notes(sheet, mira):
    sheet.goto(f"/characters/{mira.id}/journal/")
    return sheet.get_by_role("textbox", name="Notes")


def damage(page, amount):
    page.locator("#vital-hp").tap()
    page.get_by_role("button", name=str(amount), exact=True).tap()
    page.get_by_role("button", name="Damage", exact=True).tap()


def rolls():
    return [
        event.facts[0]["roll"]["skill"]
        for event in Event.objects.filter(action="roll").order_by("number")
    ]


def test_quick_taps_all_count_in_order(sheet):
    sheet.evaluate(
        "document.querySelectorAll('.skill [data-post]').forEach((b, i) => i < 5 && b.click())"
    )
    expect(sheet.locator("#tray")).to_contain_text("Knowledge")
    assert rolls() == ["diplomacy", "movement", "shoot", "deduction", "knowledge"]


def test_a_tap_made_offline_acts_once_when_the_connection_returns(sheet):
    sheet.context.set_offline(True)
    sheet.get_by_role("button", name="Roll Aura").tap()
    expect(sheet.locator("#offline")).to_contain_text("1 change is waiting")
    sheet.get_by_role("link", name="Journal").tap()
    expect(sheet.get_by_role("alert")).to_contain_text("needs the connection")
    sheet.context.set_offline(False)
    expect(sheet.locator("#tray")).to_contain_text("Mira rolls Aura")
    expect(sheet.locator("#offline")).to_be_hidden()
    assert rolls() == ["aura"]


def test_a_tap_whose_answer_is_lost_is_not_applied_twice(sheet):
    def lose_the_answer(route):
        route.fetch(
            url=route.request.url.replace(HOST, "127.0.0.1"), headers=route.request.all_headers()
        )
        route.abort()

    sheet.route("**/act/", lose_the_answer, times=1)
    damage(sheet, 3)
    expect(sheet.locator("#tray")).to_contain_text("Mira takes 3 damage")
    assert Character.objects.get().hp == 17


def test_a_waiting_tap_survives_a_reload(sheet):
    left_waiting(sheet)
    sheet.reload()
    expect(sheet.locator("#offline")).to_contain_text("1 change is waiting")
    sheet.unroute("**/act/")
    expect(sheet.locator("#vital-hp")).to_contain_text("17/20")


def left_waiting(sheet):
    """Three damage, tapped while the server could not be reached."""
    sheet.route("**/act/", lambda route: route.abort())
    damage(sheet, 3)
    expect(sheet.locator("#offline")).to_contain_text("1 change is waiting")


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def sign_in(page, user):
    page.context.clear_cookies()
    page.goto("/login/")
    page.get_by_label("Name").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").tap()
    page.wait_for_url("/")


def test_waiting_taps_survive_a_closed_tab_in_order(sheet):
    sheet.context.set_offline(True)
    sheet.evaluate(
        "document.querySelectorAll('.skill [data-post]').forEach((b, i) => i < 4 && b.click())"
    )
    expect(sheet.locator("#offline")).to_contain_text("4 changes are waiting")
    sheet.close()
    sheet.context.set_offline(False)
    tab = another_tab(sheet)
    expect(tab.locator("#tray")).to_contain_text("Deduction")
    assert rolls() == ["diplomacy", "movement", "shoot", "deduction"]
    assert tab.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(("choice", "hp"), [("Go ahead", 17), ("Cancel", 20)])
def test_a_tap_left_from_another_evening_is_sent_only_if_wanted(sheet, choice, hp):
    sheet.clock.set_fixed_time("2020-03-01T12:00:00")
    left_waiting(sheet)
    sheet.clock.set_fixed_time("2020-03-08T12:00:00")
    sheet.close()
    tab = another_tab(sheet)
    expect(tab.get_by_role("dialog")).to_contain_text("A change from March 1")
    tab.get_by_role("button", name=choice).tap()
    tab.get_by_role("button", name="Roll Aura").tap()
    expect(tab.locator("#tray")).to_contain_text("Mira rolls Aura")
    assert (Character.objects.get().hp, tab.evaluate("localStorage.length")) == (hp, 0)


def test_a_tap_that_two_tabs_send_acts_once(sheet):
    left_waiting(sheet)
    expect(another_tab(sheet).locator("#vital-hp")).to_contain_text("17/20")
    sheet.unroute("**/act/")
    expect(sheet.locator("#tray")).to_contain_text("Mira takes 3 damage")
    assert Character.objects.get().hp == 17


def test_a_waiting_tap_waits_for_its_own_user(sheet, gm, player):
    left_waiting(sheet)
    tab = sheet.context.new_page()
    sign_in(tab, gm)
    sheet.unroute("**/act/")
    expect(sheet.get_by_role("alert")).to_contain_text("signed out")
    tab.goto(sheet.url)
    sheet.close()
    tab.get_by_role("button", name="Roll Aura").tap()
    expect(tab.locator("#tray")).to_contain_text("Mira rolls Aura")
    assert Character.objects.get().hp == 20
    sign_in(tab, player)
    expect(tab.locator("#tray")).to_contain_text("Mira takes 3 damage")


def test_a_password_is_never_stored(sheet):
    sheet.goto("/account/")
    sheet.context.set_offline(True)
    sheet.get_by_role("button", name="Delete my account").tap()
    sheet.get_by_label("Your password").fill(PASSWORD)
    sheet.get_by_role("button", name="Delete everything").tap()
    expect(sheet.locator("#offline")).to_contain_text("1 change is waiting")
    assert PASSWORD not in sheet.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_waiting_tap_that_is_refused_stays_visible_beside_the_next_result(sheet):
    sheet.route("**/act/", lambda route: route.abort())
    sheet.locator("#vital-bux").tap()
    sheet.get_by_role("button", name="15", exact=True).tap()
    sheet.get_by_role("button", name="Spend").tap()
    sheet.get_by_role("button", name="Close").tap()
    sheet.get_by_role("button", name="Roll Aura").tap()
    sheet.unroute("**/act/")
    expect(sheet.locator("#tray")).to_contain_text("Mira rolls Aura")
    expect(sheet.get_by_role("alert")).to_contain_text("Mira has 9")


def test_the_page_catches_up_after_a_restart(sheet, server, gm, mira):
    server.stop()
    expect(sheet.locator("#offline")).to_be_visible()
    damage(sheet, 3)
    do(gm, mira, "level_up", choice="hp", dice=[4])
    server.start()
    expect(sheet.locator("#vital-hp")).to_contain_text("21/24")
    expect(sheet.locator("#identity")).to_contain_text("Level 2")
    expect(sheet.locator("#offline")).to_be_hidden()


def test_a_tap_on_a_stale_page_counts_and_does_not_hide_what_it_missed(sheet, gm, mira):
    sheet.route("**/live/**", lambda route: None)
    sheet.reload()
    do(gm, mira, "level_up", choice="hp", dice=[4])
    damage(sheet, 3)
    expect(sheet.locator("#vital-hp")).to_contain_text("21/24")
    sheet.unroute("**/live/**")
    sheet.evaluate("dispatchEvent(new Event('online'))")
    expect(sheet.locator("#identity")).to_contain_text("Level 2")
    expect(sheet.locator("#latest").get_by_text("takes 3 damage")).to_have_count(1)


def test_an_update_leaves_an_open_panel_and_its_amount(sheet, gm, mira):
    sheet.locator("#vital-sp").tap()
    sheet.get_by_role("button", name="7", exact=True).tap()
    do(gm, mira, "set_status", status="burn")
    expect(sheet.locator("#vitals")).to_contain_text("Burn")
    sheet.get_by_role("button", name="Spend").tap()
    expect(sheet.locator("#vital-sp")).to_contain_text("10/17")


def test_an_update_leaves_text_cursor_focus_and_scroll(sheet, notes, gm, mira):
    notes.fill("The key is under the mat")
    notes.press("Home")
    scrolled = sheet.evaluate("scrollTo(0, 120), scrollY")
    do(gm, mira, "adjust", pool="hp", by=-2)
    expect(sheet.locator("#vital-hp")).to_contain_text("18/20")
    assert sheet.evaluate("scrollY") == scrolled > 0
    sheet.keyboard.type("Psst. ")
    expect(notes).to_have_value("Psst. The key is under the mat")
    expect(sheet.locator("#saved-notes")).to_have_text("Saved")
    assert Character.objects.get().notes == "Psst. The key is under the mat"


def test_notes_can_be_saved_again_and_again_and_then_cleared(sheet, notes):
    for text in ("One", "One\nTwo", ""):
        notes.fill(text)
        notes.blur()
        expect(sheet.locator("#saved-notes")).to_have_text("Saved")
        assert Character.objects.get().notes == text


def test_typed_text_survives_a_reload(sheet, notes):
    notes.fill("Half a thought")
    sheet.reload()
    expect(notes).to_have_value("Half a thought")
    expect(sheet.locator("#saved-notes")).to_have_text("Saved")


def test_notes_typed_offline_survive_a_closed_tab(sheet, notes):
    sheet.context.set_offline(True)
    notes.fill("Half a thought")
    notes.blur()
    expect(sheet.locator("#offline")).to_contain_text("1 change is waiting")
    notes.fill("Half a thought, and the rest")
    sheet.close()
    sheet.context.set_offline(False)
    expect(another_tab(sheet).locator("#saved-notes")).to_have_text("Saved")
    assert Character.objects.get().notes == "Half a thought, and the rest"


def test_two_people_writing_at_once_lose_neither_text(sheet, notes, gm, mira):
    notes.focus()
    do(gm, mira, "write", field="notes", text="The duke lies.")
    expect(sheet.locator("#history")).to_contain_text("notes changed")
    notes.fill("I owe Bo 3 bux.")
    notes.blur()
    expect(sheet.get_by_role("dialog")).to_contain_text("The duke lies.")
    sheet.get_by_role("button", name="Keep both").tap()
    expect(sheet.locator("#saved-notes")).to_have_text("Saved")
    expect(notes).to_have_value("The duke lies.\n\nI owe Bo 3 bux.")
    assert Character.objects.get().notes == "The duke lies.\n\nI owe Bo 3 bux."
