"""From the front page to a roll that the GM sees."""

import re

import pytest
from playwright.sync_api import expect

from sheets import play
from sheets.models import User
from tests.conftest import PASSWORD
from tests.factories import make_campaign


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def test_a_new_player_signs_up_makes_a_character_and_the_gm_sees_the_roll(phone, laptop, gm):
    campaign = make_campaign(gm)
    board, page = laptop(gm), phone()
    board.goto(f"/campaigns/{campaign.id}/")
    page.goto("/")
    page.get_by_role("link", name="Make a character").tap()
    page.get_by_label("Name").fill("Ana")
    page.get_by_label("Password").fill(PASSWORD)
    tap(page, "Create an account")
    expect(page.get_by_role("heading", name="New character")).to_be_visible()
    play.join(User.objects.get(name="Ana"), campaign.invitation)
    page.goto(f"/characters/new/?campaign={campaign.id}")

    page.get_by_label("Name").fill("Mira")
    page.get_by_role("radio", name="Knight").tap()
    tap(page, "Might 10")
    tap(page, "Grace 7")
    expect(page.locator(".draft-summary")).to_contain_text("HP 20 SP 17")
    tap(page, "Raise Aura")
    expect(page.locator("#raise-sense")).to_have_attribute("aria-disabled", "true")
    page.locator("#raise-sense").tap(force=True)
    expect(page.get_by_role("alert")).to_contain_text("Spirit skills already total 1")
    page.evaluate("for (let taps = 4; taps--; ) document.getElementById('raise-melee').click()")
    expect(page.locator(".draft-summary")).to_contain_text("0 points left")
    tap(page, "Create")

    tap(page, "Melee odds and options")
    tap(page, "14")
    expect(page.locator("#tray")).to_contain_text("d20 14 + 4 Melee = 18")
    expect(board.get_by_role("main")).to_contain_text(re.compile("Mira.*Melee.*18", re.S))


def test_surprise_me_makes_a_character_in_one_tap(phone, player):
    page = phone(player)
    page.goto("/characters/new/")
    page.get_by_label("Name").fill("Pim")
    tap(page, "Surprise me")
    expect(page.locator("#identity")).to_contain_text("Pim Level 1")
    page.goto("/characters/new/")
    expect(page.get_by_label("Name")).to_be_empty()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_front_page_leads_to_a_sample_party(phone, axe, theme):
    page = phone(color_scheme=theme)
    page.goto("/")
    axe(page)
    tap(page, "Try a sample party")
    expect(page.locator("#tray")).to_contain_text("yours to play with")
