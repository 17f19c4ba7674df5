import re

import pytest
from playwright.sync_api import expect

from sheets import access
from sheets.transfer.preparations import Preparations, import_preparations
from tests.browser.clicking import click
from tests.factories import do, make_campaign, make_character


@pytest.fixture
def campaign(gm, player):
    return make_campaign(gm, player)


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign, "knight/feint", skills={"melee": 3})


def tap(within, name):
    click(within.get_by_role("button", name=name, exact=True))


def open_area(page, name):
    page.locator(".map").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=name, level=2)).to_be_visible()


def add_area(page, name, *ticks):
    page.get_by_label("New area").fill(name)
    for label in ticks:
        page.locator("#new-area").get_by_label(label).check()
    tap(page, "Add area")
    expect(page.get_by_role("heading", name=name, level=2)).to_be_visible()


def move_to(page, name):
    open_area(page, name)
    tap(page, "Move party here")
    expect(page.locator(".chip", has_text="The party is here")).to_be_visible()


def make_queen(page):
    page.get_by_role("link", name="Monster", exact=True).click()
    page.get_by_label("Name").fill("Larva Queen")
    page.get_by_label("HP", exact=True).fill("5")
    tap(page, "Add boss")
    page.get_by_label("Kind of boss").select_option("Transformer")
    tap(page, "Add form")
    page.get_by_label("HP", exact=True).nth(1).fill("7")
    page.get_by_label("Name").last.fill("Moth Queen")
    tap(page, "Save monster")
    expect(page.locator("#entries")).to_contain_text("Larva Queen")


def strike(sheet, enemy):
    """A Success for 8 damage."""
    sheet.locator("#commands").get_by_role("button", name="Short Sword").click()
    sheet.locator("#panel").get_by_role("button", name=enemy).click()
    for sides, face in ((20, "18"), (8, "8")):
        tap(sheet.get_by_role("group", name=f"The face of your d{sides}"), face)


def test_a_gm_builds_a_scenario_with_a_two_form_boss_and_plays_it_through(
    laptop, phone, axe, gm, player, campaign, mira
):
    do(gm, mira, "recruit", name="Pip", stats={"grace": 0, "intellect": 2, "might": 4, "spirit": 6})
    player.real_dice = True
    player.save()
    page, theirs = laptop(gm), phone(player)
    theirs.goto(f"/campaigns/{campaign.pk}/map/")
    expect(theirs.get_by_text("Nothing is mapped yet")).to_be_visible()

    page.goto(f"/campaigns/{campaign.pk}/homebrew/")
    make_queen(page)
    page.get_by_role("link", name="Prepare").click()
    axe(page)
    tap(page, "New scenario")
    page.get_by_label("Name").fill("The Silk Mine")
    page.get_by_label("Goal").fill("Free the miners")
    tap(page, "Create scenario")
    add_area(page, "Inn", "Lodging")
    add_area(page, "Tunnel")
    add_area(page, "Nest", "Dangerous")
    page.locator("section").get_by_label("Your notes").fill("She sleeps by day.")
    page.get_by_label("Item", exact=True).fill("lazarus tonic")
    tap(page, "Add treasure")
    expect(page.get_by_role("button", name="Remove Lazarus Tonic")).to_be_visible()
    axe(page)

    tap(page, "New encounter")
    page.get_by_label("Find a monster").fill("larva")
    page.get_by_role("button", name="Larva Queen").click()
    expect(page.locator("#enemy-power")).to_have_text("12")  # 5 HP, and then 7
    expect(page.get_by_text("1,000 fights played")).to_be_visible(timeout=60_000)
    axe(page)
    page.get_by_role("link", name="Back to the map").click()
    expect(page.locator("section").get_by_label("Your notes")).to_have_value("She sleeps by day.")
    scenario = page.url

    move_to(page, "Inn")
    expect(page.get_by_text("Full rest")).to_be_visible()
    expect(theirs.locator(".map a")).to_have_count(1)
    do(gm, mira, "set_status", status="bleed")
    move_to(page, "Tunnel")
    expect(page.get_by_text("Danger next door")).to_be_visible()
    assert access.seat_at(gm, campaign.pk).character(mira.pk).checks_due
    do(player, mira, "check_statuses", dice=[19])
    expect(theirs.locator(".map a")).to_have_count(2)
    assert "Nest" not in theirs.content()
    axe(theirs)

    page.goto(f"/campaigns/{campaign.pk}/")
    tap(page, "Move")
    tap(page, "Nest (dangerous)")
    expect(page.locator("#whereabouts")).to_contain_text("Nest")
    tap(page, "Encounters")
    axe(page)
    tap(page, "Start fight")
    expect(page).to_have_url(re.compile("/fight/$"))
    theirs.goto(f"/characters/{mira.pk}/fight/")
    strike(theirs, "Larva Queen")
    expect(page.locator("main")).to_contain_text("rises as Moth Queen")
    strike(theirs, "Moth Queen")
    tap(page, "Victory! End the fight")
    tap(page, "End it")
    expect(theirs).to_have_url(re.compile(f"{mira.pk}/$"))

    page.goto(scenario)
    tap(page, "Give to party")
    expect(page.get_by_text("The party stash gains Lazarus Tonic.").first).to_be_visible()
    tap(page, "Make safe")
    tap(page, "Rest")
    tap(page, "Rest in the field")
    expect(page.get_by_text("Mira rests in the field.").first).to_be_visible()
    tap(page, "End scenario")
    tap(page, "Go ahead")
    expect(page.get_by_text("This scenario has ended")).to_be_visible()
    theirs.goto(f"/characters/{mira.pk}/")
    expect(theirs.get_by_text("Roll Diplomacy to keep Pip.")).to_be_visible()


def test_a_gm_takes_a_suggestion_and_makes_a_big_bad(laptop, axe, gm, campaign, mira):
    import_preparations(campaign, Preparations(encounters=[{"name": "Ambush"}]))
    page = laptop(gm, color_scheme="light")
    page.goto(f"/campaigns/{campaign.pk}/prepare/")
    page.get_by_role("link", name="Ambush").click()
    page.get_by_label("Habitat").select_option("Cave")
    tap(page, "Suggest balanced encounters")
    page.get_by_role("button", name="Use", exact=True).first.click()
    expect(page.locator("#lineup .chip").first).to_have_text("Balanced")

    page.get_by_role("button", name="a boss").first.click()
    axe(page)
    tap(page, "Save boss")
    expect(page.locator("#foe-0")).to_contain_text("power 90")  # twice 20 HP + 17 SP + d8

    page.get_by_role("button", name="give loot").first.click()
    page.get_by_label("Bux").fill("12")
    tap(page, "Add loot")
    expect(page.get_by_role("button", name="Remove 12 bux")).to_be_visible()
    page.get_by_label("Hidden").check()
    axe(page)
    tap(page, "Save")
    expect(page.locator("#foe-0")).to_contain_text("Hidden")

    page.get_by_label("Fights", exact=True).select_option("200")
    expect(page.get_by_text("200 fights played")).to_be_visible(timeout=60_000)
    axe(page)
