import pytest
from playwright.sync_api import expect

from tests.browser.clicking import click
from tests.factories import make_campaign


@pytest.fixture
def campaign(gm):
    return make_campaign(gm)


@pytest.fixture
def page(laptop, gm, campaign):
    page = laptop(gm)
    page.goto(f"/campaigns/{campaign.pk}/homebrew/")
    return page


def tap(within, name):
    click(within.get_by_role("button", name=name, exact=True).last)


def add(page, within, name):
    """Add a row, and give it once it has arrived."""
    page.wait_for_load_state()
    rows = page.locator("[data-row]")
    before = rows.count()
    tap(within, name)
    expect(rows).to_have_count(before + 1)
    key = page.locator("[data-row]:focus-within").last.get_attribute("data-row")
    return page.locator(f"[data-row={key}]")


def saved(page, campaign, name):
    expect(page.locator("#entries")).to_contain_text(name)
    campaign.refresh_from_db()
    return campaign.catalog


def test_a_gm_makes_a_boss_with_two_forms(page, campaign, axe):
    page.get_by_role("link", name="Monster", exact=True).click()
    page.get_by_label("Name").fill("Larva Queen")
    bite = add(page, page, "Add attack")
    bite.get_by_label("Name").fill("Bite")
    bite.get_by_label("Damage", exact=True).fill("2x6")
    bite.get_by_label("Poison").check()
    boss = add(page, page, "Add boss")
    boss.get_by_label("Kind of boss").select_option("Transformer")
    add(page, boss, "Add form").get_by_label("Name").fill("Moth Queen")

    bite.locator("summary").first.click()
    tap(page, "Save monster")
    expect(bite.get_by_role("alert")).to_be_visible()
    bite.get_by_label("Damage", exact=True).fill("2d6")
    expect(page.locator("#preview")).to_contain_text("2d6 damage. Inflicts Poison.")
    axe(page)
    tap(page, "Save monster")

    queen = saved(page, campaign, "Larva Queen").monsters["larva-queen"]
    assert (queen.attacks[0].dice, queen.boss.forms[0].name) == ("2d6", "Moth Queen")
    axe(page)


def test_a_gm_copies_a_class_and_grows_its_tree(page, campaign, axe):
    page.goto(f"/campaigns/{campaign.pk}/compendium/classes/knight/")
    axe(page)
    page.get_by_role("link", name="Copy as homebrew").click()
    page.get_by_label("Name").first.fill("Paladin")
    smite = add(page, page, "Add skill")
    smite.get_by_label("Name").fill("Smite")
    smite.get_by_label("Connects to").select_option(label="Feint")
    add(page, smite, "Damage").get_by_label("Holy").check()
    expect(page.locator("#preview")).to_contain_text("Deals d6 Holy damage to one enemy.")
    tap(page, "Save class")

    paladin = saved(page, campaign, "Paladin").classes["paladin"]
    assert paladin.by_slug["smite"].requires == "feint"
    assert paladin.by_slug["flawless-parry"].requires == "parry"


def test_a_spreadsheet_is_previewed_put_right_and_imported(page, campaign, axe, tmp_path):
    file = tmp_path / "monsters.csv"
    page.get_by_role("link", name="Import a file").click()
    file.write_text("Name;HP\nImp;lots\n")
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("#reading")).to_contain_text("Row 2, column HP")
    file.write_text("Name;HP;Attacks\nImp;4;Poke: 1d4 damage. It giggles.\n")
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("#reading")).to_contain_text("“It giggles.” is not automated")
    axe(page)
    tap(page, "Import")
    assert saved(page, campaign, "Imp").monsters["imp"].hp == 4

    tap(page, "Remove Imp")
    expect(page.locator("#entries")).to_contain_text("Nothing yet")
    tap(page, "Undo")
    expect(page.get_by_role("link", name="Imp Monster")).to_be_visible()


def test_a_visitor_searches_as_they_type_and_filters_monsters(phone, axe):
    page = phone()
    page.goto("/login/")
    tap(page, "Search")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("dark wo")
    hit = page.get_by_role("link", name="Dark Wolf")
    expect(hit).to_be_visible()
    axe(page)
    hit.click()
    page.get_by_role("link", name="More in Cave").click()
    page.get_by_label("Type").select_option("Robotic")
    expect(page.locator("#found h2")).to_have_text(["Cave Driller", "Spiderbot"])
    page.reload()
    expect(page.locator("#found h2")).to_have_count(2)
    axe(page)
