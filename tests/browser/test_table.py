"""A GM on a laptop and two players on phones."""

from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image
from playwright.sync_api import expect

from sheets.models import Character, GmNotes, Share
from sheets.transfer.preparations import Preparations, import_preparations
from tests.browser.clicking import click
from tests.factories import do, make_campaign, make_character
from tests.serving import eventually


@pytest.fixture
def campaign(server, gm, player, teammate):
    return make_campaign(gm, player, teammate)


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign, skills={"melee": 3})


@pytest.fixture
def bram(teammate, campaign):
    return make_character(teammate, campaign, "monk", name="Bram")


@pytest.fixture
def board(laptop, gm, campaign, mira, bram):
    page = laptop(gm)
    page.goto(f"/campaigns/{campaign.pk}/")
    return page


@pytest.fixture
def sheet_of(phone):
    def sheet_of(character):
        page = phone(character.owner)
        page.goto(f"/characters/{character.pk}/")
        return page

    return sheet_of


def press(within, *names):
    for name in names:
        click(within.get_by_role("button", name=name, exact=True))


def card(board, name):
    return board.get_by_role("article", name=name)


def hp(page):
    return page.locator(".gauge.hp .gauge-value").first


def test_friends_join_by_link_and_appear_on_the_board(laptop, phone, gm, player):
    make_character(player, name="Wanderer")
    board, guest, regular = laptop(gm), phone(), phone(player)
    board.goto("/campaigns/new/")
    board.get_by_label("Name of the campaign").fill("Embers")
    press(board, "Start the campaign")
    link = board.get_by_role("textbox", name="Invitation link").input_value()

    guest.goto(link)
    guest.get_by_label("Your name").fill("Gus")
    press(guest, "Join the table")
    expect(board.locator("#company")).to_contain_text("Gus, connected")
    guest.get_by_role("link", name="Make a character").click()
    guest.get_by_label("Name").fill("Sable")
    press(guest, "Surprise me")
    expect(card(board, "Sable")).to_contain_text("Gus")
    expect(board.get_by_alt_text("A QR code")).to_be_in_viewport(ratio=1)

    regular.goto(link)
    press(regular, "Join as Player")
    regular.get_by_role("button", name="Wanderer").click()
    expect(card(board, "Wanderer")).to_contain_text("Player, connected")
    regular.close()
    expect(card(board, "Wanderer")).to_contain_text("Player, not connected")


def test_a_requested_roll_is_one_button_and_its_results_collect(board, sheet_of, mira, bram):
    phones = [sheet_of(mira), sheet_of(bram)]
    press(board.locator("#pick"), "Sense")
    for waiting, page in zip((1, 0), phones, strict=True):
        press(page.locator("#banners"), "Roll Sense")
        expect(board.locator(".request .verdict")).to_have_count(2 - waiting)


def test_the_gm_acts_on_one_or_on_several_in_three_taps(board, sheet_of, mira, bram):
    phone, panel = sheet_of(bram), board.locator("#panel")
    card(board, "Bram").get_by_role("button", name="HP").click()
    press(panel, "7", "Damage")
    expect(hp(phone)).to_have_text("13/20")
    expect(hp(card(board, "Mira"))).to_have_text("20/20")

    press(board.locator("#tools"), "Reward")
    press(panel, "25", "Give bux")
    for name in ("Mira", "Bram"):
        expect(card(board, name)).to_contain_text("Bux 34")

    board.get_by_label("Select Mira").check()
    press(board.locator("#tools"), "Item")
    panel.get_by_label("From the catalog").select_option(label="Antidote")
    press(panel, "Give")
    expect(board.locator("#table-events")).to_contain_text("Mira gets Antidote")
    expect(board.locator("#table-events")).not_to_contain_text("Bram gets")

    board.get_by_label("Select Mira").uncheck()
    press(board.locator("#tools"), "Rest")
    press(panel, "Rest in town")
    expect(hp(phone)).to_have_text("20/20")


def test_editing_one_value_leaves_what_a_player_changed_meanwhile(board, player, mira):
    press(board, "Edit Mira")
    board.get_by_label("Max HP").fill("51")
    do(player, mira, "adjust", pool="hp", by=-4)
    press(board, "Save")
    expect(board.get_by_role("alert")).to_contain_text("50")
    board.get_by_label("Max HP").fill("30")
    press(board, "Save")
    expect(hp(card(board, "Mira"))).to_have_text("16/30")


def test_the_keyboard_runs_the_board_but_never_while_typing(board, player, mira):
    board.keyboard.type("2h")
    expect(board.get_by_role("heading", name="Damage or heal")).to_be_visible()
    board.keyboard.type("12\n")
    expect(hp(card(board, "Bram"))).to_have_text("8/20")
    board.keyboard.press("u")
    expect(hp(card(board, "Bram"))).to_have_text("20/20")

    do(player, mira, "roll", skill="melee", dice=[20])
    reward = board.get_by_label("The reward, for the log")
    reward.press_sequentially("A shard")
    do(player, mira, "roll", skill="melee", dice=[1])
    expect(board.get_by_role("button", name="Punish")).to_be_visible()
    board.keyboard.type(" of 1 star\n")
    expect(board.locator("#table-events")).to_contain_text("A shard of 1 star")

    board.keyboard.press("?")
    board.get_by_label("Use these shortcuts").uncheck()
    press(board, "Close")
    board.keyboard.press("1")
    expect(board.get_by_label("Select Mira")).not_to_be_checked()


def test_the_table_plays_on_through_lost_wifi_and_a_restart(board, sheet_of, server, mira, bram):
    shaky, steady = sheet_of(mira), sheet_of(bram)
    shaky.context.set_offline(True)
    expect(shaky.locator("#offline")).to_be_visible()
    shaky.locator("[data-open=pad-hp]").tap()
    press(shaky.locator("#pad-hp"), "3", "Damage")
    card(board, "Mira").get_by_role("button", name="HP").click()
    press(board.locator("#panel"), "5", "Damage")
    expect(hp(card(board, "Mira"))).to_have_text("15/20")
    shaky.context.set_offline(False)
    for page in (shaky, card(board, "Mira")):
        expect(hp(page)).to_have_text("12/20")

    board.get_by_label("Select Bram").check()
    server.stop()
    for page in (board, shaky, steady):
        expect(page.locator("#offline")).to_be_visible()
    press(board.locator("#pick"), "Aura")
    server.start()
    expect(steady.locator("#banners").get_by_role("button", name="Roll Aura")).to_have_count(1)
    for page in (board, shaky, steady):
        expect(page.locator("#offline")).to_be_hidden()
    expect(shaky.locator("#banners")).not_to_contain_text("Aura")
    assert Character.objects.get(pk=mira.pk).hp == 12


def test_private_notes_save_themselves_and_a_conflict_keeps_both(board):
    board.keyboard.press("n")
    notes = board.get_by_label("Only GMs can read these")
    notes.fill("The duke did it.")
    press(board, "Close")
    eventually(lambda: board.wait_for_timeout(20) or GmNotes.objects.exists())
    press(board, "Private notes")
    expect(notes).to_have_value("The duke did it.")
    GmNotes.objects.update(text="It was the cook.")
    notes.fill("The duke and the maid.")
    press(board, "Keep both")
    expect(notes).to_have_value("It was the cook.\n\nThe duke and the maid.")
    eventually(lambda: "maid" in GmNotes.objects.get().text)


def test_a_handout_arrives_and_a_removed_player_loses_the_page(board, phone, player, campaign):
    reader = phone(player)
    reader.goto(f"/campaigns/{campaign.pk}/handouts/")
    board.get_by_role("link", name="Handouts").click()
    press(board, "New handout")
    board.get_by_label("Title").fill("The map")
    Image.new("RGB", (900, 300), "teal").save(png := BytesIO(), "PNG")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": png.getvalue()}
    board.get_by_label("Picture").set_input_files(file)
    board.get_by_label("Shown to").select_option(label="Only the player of Mira")
    press(board, "Save")
    expect(reader.get_by_alt_text("The map")).to_have_js_property("naturalWidth", 900)

    board.get_by_role("link", name="Settings").click()
    press(board, "Manage Player", "Remove from the campaign", "Go ahead")
    expect(reader.get_by_alt_text("The map")).to_have_count(0)
    expect(board.locator("#members")).not_to_contain_text("Mira")


def test_the_overlay_is_live_and_clear_and_ends_when_revoked(laptop, board, gm, campaign, mira):
    board.get_by_role("link", name="Settings").click()
    press(board, "Make a display link")
    overlay = laptop()
    overlay.goto(board.get_by_role("textbox", name="Stream overlay").input_value())
    do(gm, mira, "adjust", pool="hp", by=-2)
    expect(hp(overlay)).to_have_text("18/20")
    shot = Image.open(BytesIO(overlay.screenshot(omit_background=True)))
    assert shot.getpixel((640, 200))[3] == 0
    press(board, "Revoke", "Go ahead")
    expect(overlay.locator(".hero-card")).to_have_count(0)


def test_six_fit_on_a_laptops_screen(board, gm, player, campaign, mira):
    for number in range(4):
        extra = make_character(player, campaign, name=f"Hero {number} " + "of the Far North " * 2)
        do(gm, extra, "set_status", status="poison")
    expect(board.get_by_role("article")).to_have_count(6)
    expect(board.locator("#board-party")).to_be_in_viewport(ratio=1)


def test_the_site_can_be_added_to_a_home_screen(phone, server):
    page = phone()
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["display"]) == ([], "kStandalone")
    for icon, side in zip(found["manifest"]["icons"], (192, 512), strict=True):
        assert Image.open(BytesIO(page.goto(icon["url"]).body())).size == (side, side)


@pytest.mark.parametrize("heroes", [2, 6, 12])
def test_the_display_fits_the_party_and_the_map_on_one_screen(laptop, gm, campaign, heroes):
    for number in range(heroes):
        make_character(gm, campaign, name=f"Hero {number}")
    areas = [{"id": name, "name": name, "revealed": True} for name in "ABCDE"]
    passages = [{"start": start, "end": end} for start, end in pairwise("ABCDE")]
    tower = {"name": "Tower", "areas": areas, "passages": passages}
    ids = import_preparations(campaign, Preparations(scenarios=[tower]))
    do(gm, campaign, "move_party", place={"id": ids["A"], "name": "A"})
    screen = laptop()
    screen.goto(f"/display/{Share.objects.create(campaign=campaign).token}/")
    for part in ("#heroes", "#news", "#screen-map .map"):
        expect(screen.locator(part)).to_be_in_viewport(ratio=0.999)
