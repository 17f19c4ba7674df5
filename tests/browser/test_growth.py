"""Levelling, crystals, gear and allies on a phone. Each task stays within its taps."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from sheets.models import Character
from tests.factories import do, make_campaign, make_character

STATS = {"grace": 2, "intellect": 0, "might": 6, "spirit": 4}


@pytest.fixture
def visit(phone, player):
    def visit(path, *skills, campaign=None, **fields):
        character = make_character(player, campaign, *skills, **fields)
        page = phone(player)
        page.goto(f"/characters/{character.id}/{path}")
        return page, character

    return visit


def taps(page, first, *in_panel):
    """One tap on the page, and then one on each of these in the panel that it opens."""
    page.get_by_role("button", name=first).first.tap()
    for words in in_panel:
        controls = page.locator("dialog[open] :is(button, summary, label):not(.mention):visible")
        controls.filter(has_text=words).first.tap()


def told(page, words):
    expect(page.locator("#tray")).to_contain_text(words)


@pytest.mark.parametrize(
    ("choices", "result"),
    [
        (["More HP", "Roll d4"], "max HP"),
        (["More SP", "Roll d4"], "max SP"),
        (["Raise a basic skill", "Melee"], "Melee +1"),
        (["Learn a class skill", "Feint"], "learns Feint"),
        (["Shift a stat", "Grace", "and Sense"], "Grace 8, Spirit 3, Sense +0"),
    ],
)
def test_a_level_takes_at_most_four_taps(visit, choices, result):
    page, _ = visit("", xp=3, skills={"aura": 3, "sense": 1})
    taps(page, "Level up", *choices)
    told(page, result)
    expect(page.locator("#identity")).to_contain_text("Level 2")
    expect(page.locator("#level-ready")).to_have_count(0)


def test_four_taps_swap_a_fourth_crystal_in(visit):
    page, _ = visit("crystals/", "knight/*", "monk/*", "scoundrel/*", xp=3)
    taps(page, "Level up", "Take a crystal", "Monk", "Dragoon")
    expect(page.locator("#slots h2")).to_have_text(["Dragoon", "Knight", "Scoundrel"])
    expect(page.locator("#swapped-out summary")).to_have_text("Swapped out: Monk")


def test_a_tree_is_worked_by_keyboard_and_a_level_is_undone(visit):
    page, _ = visit("crystals/", xp=3)
    page.get_by_role("button", name="Disarm, starting skill").focus()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Learn for 3 XP").press("Enter")
    expect(page.locator(".node.known")).to_have_count(2)
    expect(page.locator(".node:focus")).to_have_count(1)
    taps(page, "Undo")
    expect(page.locator(".node.known")).to_have_count(1)


def test_a_skill_on_a_tree_is_large_enough_to_touch_and_to_read(visit):
    page, _ = visit("crystals/", "warrior")
    for node in page.locator(".node").all():
        assert node.locator(".touch").bounding_box()["height"] >= 44
        assert node.locator("text").bounding_box()["height"] >= 14


def test_a_goal_on_the_map_gives_the_road(visit):
    page, _ = visit("crystals/map/", "gunslinger")
    page.get_by_role("link", name="Hunter").tap()
    expect(page.locator("#goal .distance")).to_contain_text("23 levels")


@pytest.mark.parametrize(
    ("what", "result"), [("First Aid", "spends 1 SP"), ("Potion", "regains 10 HP")]
)
def test_two_taps_heal_a_friend(visit, gm, player, teammate, what, result):
    campaign = make_campaign(gm, player, teammate)
    make_character(teammate, campaign, name="Oren", hp=2)
    page, _ = visit("", "monk/first-aid", campaign=campaign)
    taps(page, what, "Oren")
    told(page, result)
    assert Character.objects.get(name="Oren").hp > 2


def test_two_taps_use_a_spell_on_an_enemy_on_paper(visit):
    page, _ = visit("", "dragoon/fire-breath")
    taps(page, "Fire Breath", "Use Fire Breath")
    told(page, "Fire damage")


def test_armor_is_bought_worn_and_given_an_element(visit):
    page, _ = visit("gear/shop/", bux=12)
    taps(page, "Buy Scale Armor")
    expect(page.locator("#vital-bux")).to_contain_text("2")
    page.get_by_role("link", name="Carried").tap()
    taps(page, "Equip Scale Armor")
    expect(page.locator("#armor")).to_contain_text("2 of at most 3")
    taps(page, "Scale Armor Worn", "Name, note and elements", "Fire", "Save")
    expect(page.locator("#armor")).to_contain_text("Protects against Fire")
    taps(page, "Scale Armor Worn", "Name, note and elements", "Fire", "Save")
    expect(page.locator("#armor")).not_to_contain_text("Protects")


def test_armor_in_the_bag_is_offered_on_the_sheet(visit, player):
    page, mira = visit("", bux=10)
    do(player, mira, "buy", item="basic-armor")
    page.get_by_role("button", name="Wear Basic Armor").tap()
    expect(page.locator("#worn")).to_contain_text("Armor 2")
    expect(page.get_by_role("button", name="Wear")).to_have_count(0)


def test_a_basic_weapon_is_picked_from_those_that_one_is_trained_in(visit):
    page, _ = visit("gear/shop/")
    taps(page, "Buy Basic Weapon")
    page.get_by_role("group", name="Full damage").get_by_label("Sword, d8").tap()
    page.get_by_role("button", name="Buy for 5 bux").tap()
    told(page, "buys Sword")


def test_the_forge_prices_a_weapon_as_it_is_designed(visit):
    page, _ = visit("gear/forge/", bux=30)
    page.get_by_label("Name of the weapon").fill("Emberfang")
    for choice in ("d10", "+1 · 10 bux", "Fire"):
        page.get_by_label(choice, exact=True).check()
    expect(page.locator("#quote .total")).to_have_text("23 bux")
    taps(page, "Forge it")
    told(page, "buys Emberfang for 23 bux")


def test_things_pass_through_the_stash(visit, gm, player):
    page, _ = visit("gear/", campaign=make_campaign(gm, player))
    taps(page, "Potion Restores", "Party stash")
    expect(page.locator("#stash")).to_contain_text("Potion")
    taps(page, "Hand over bux", "5", "Party stash")
    expect(page.locator("#stash")).to_contain_text("5 bux")
    taps(page, "Take Potion")
    expect(page.locator("#items")).to_contain_text("Potion")


def test_a_written_skill_shows_up_in_its_roll(visit):
    page, mira = visit("crystals/write/")
    page.get_by_label("Name", exact=True).fill("Night Owl")
    taps(page, "Roll modifier")
    page.get_by_label("When", exact=True).fill("after dark")
    taps(page, "Save skill")
    expect(page.locator("#skills")).to_contain_text("after dark")
    page.goto(f"/characters/{mira.id}/")
    taps(page, "Sense odds and options")
    expect(page.get_by_role("checkbox", name="Night Owl")).to_be_visible()


def test_an_ally_is_recruited_and_then_lost_to_the_dice(visit):
    page, _ = visit("allies/")
    taps(page, "Recruit an ally")
    page.get_by_label("Name", exact=True).fill("Pip")
    page.get_by_label("Name", exact=True).press("Enter")
    taps(page, "Roll to keep", "12")
    told(page, "Pip leaves, but may return")
    taps(page, "Bring back")
    told(page, "Pip returns")


def test_a_portrait_shows_once_it_is_chosen(visit):
    page, _ = visit("manage/")
    Image.new("RGB", (60, 80), "teal").save(png := BytesIO(), "PNG")
    file = {"name": "me.png", "mimeType": "image/png", "buffer": png.getvalue()}
    page.get_by_label("Choose a picture").set_input_files(file)
    expect(page.locator("#identity .portrait")).to_have_js_property("naturalWidth", 60)


def test_a_refused_veteran_keeps_what_was_typed(phone, player, axe):
    page = phone(player)
    page.goto("/characters/veteran/")
    figures = {
        "Name": "Orla",
        "Max HP": 31,
        "Max SP": 22,
        "Grace": 7,
        "Intellect": 1,
        "Might": 10,
        "Spirit": 4,
    }
    for label, value in figures.items():
        page.get_by_label(label, exact=True).fill(str(value))
    taps(page, "Create the character")
    expect(page.locator("#refusal")).to_contain_text("needs an active Class Crystal")
    page.locator("summary", has_text="Knight").tap()
    page.get_by_label("Parry", exact=True).check()
    axe(page)
    taps(page, "Create the character")
    expect(page.get_by_role("heading", level=1)).to_have_text("Orla")
