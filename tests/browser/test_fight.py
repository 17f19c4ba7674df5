"""A whole fight on a phone, a laptop and the table display. Each tap is one line."""

from django.urls import reverse
from playwright.sync_api import expect

from sheets import access
from sheets.models import Share
from tests.browser.clicking import click
from tests.factories import do, make_campaign, make_character
from tests.heroes import dummy


def tap(where, name, role="button", **more):
    click(where.get_by_role(role, name=name, **more).first)


def type_dice(page, *throws):
    for sides, face in throws:
        pad = page.locator("#question").get_by_role("group", name=f"The face of your d{sides}")
        tap(pad, str(face), exact=True)


def test_a_whole_fight_within_the_tap_budgets(gm, player, teammate, phone, laptop, server, axe):
    player.real_dice = True
    player.save()
    campaign = make_campaign(gm, player, teammate)
    mira = make_character(
        player, campaign, "knight/parry", "sorcerex/icicle", hp=15, skills={"movement": 6}
    )
    make_character(teammate, campaign, "protector", name="Bram", skills={"movement": -3})
    board, sheet, screen = laptop(gm), phone(player), laptop()
    board.goto(reverse("fight", args=[campaign.pk]))
    sheet.goto(reverse("sheet", args=[mira.pk]))
    screen.goto(reverse("display", args=[Share.objects.create(campaign=campaign).token]))
    panel = sheet.locator("#panel")

    board.get_by_label("Search the bestiary").fill("wolf")
    expect(board.locator(".specimen")).to_have_count(1)
    tap(board, "Add Dark Wolf")
    tap(board, "One more Dark Wolf")
    expect(board.locator("#lineup")).to_contain_text("Power 38")
    axe(board)
    tap(board, "Start, and let players roll")

    tap(sheet, "Roll initiative")
    type_dice(sheet, (20, 20))
    expect(board.locator(".order")).to_contain_text("26")
    tap(board, "Roll for the rest")
    expect(sheet.locator("#turn")).to_contain_text("Your turn")

    # An attack takes three taps from the sheet.
    tap(sheet, "Act", "link", exact=True)
    tap(sheet.locator("#commands"), "Short Sword")
    expect(panel).to_contain_text("15% Success")
    axe(sheet)
    tap(panel, "Dark Wolf 1")
    type_dice(sheet, (20, 12), (8, 5))
    expect(sheet.locator("#field")).to_contain_text("Badly hurt")

    # The counterattack and the reaction take one each, with a restart between them.
    tap(board, "Dark Wolf 1: Bite")
    expect(sheet.get_by_role("button", name="Parry, 1 SP")).to_be_in_viewport()
    server.stop()
    server.start()
    sheet.reload()
    axe(sheet)
    tap(sheet, "Parry, 1 SP")
    type_dice(sheet, (6, 1))
    card = board.locator("#fight-latest .event").first
    expect(card).to_contain_text("Parry works")
    expect(card).to_contain_text("Dark Wolf 1 takes 5 damage")
    expect(screen.locator("#battle-news")).to_contain_text("Bite misses")
    axe(board)
    axe(screen)

    # So do undoing the whole exchange and, below, ending the turn.
    tap(card, "Undo")
    expect(sheet.locator("#field")).not_to_contain_text("Badly hurt")
    expect(sheet.locator("#vital-sp")).to_contain_text("17/17")

    tap(sheet.locator("#commands"), "Icicle")
    tap(panel, "Dark Wolf 2")
    type_dice(sheet, (20, 18), (6, 6))
    tap(sheet.locator("#commands"), "Potion")
    tap(panel, "Mira")
    expect(sheet.locator("#vital-hp")).to_contain_text("20/20")
    tap(sheet, "End turn")
    expect(screen.locator("#battle-turn")).to_contain_text("Bram’s turn")

    # Bram's player is away.
    tap(board, "Act for Bram")
    expect(board.locator("#panel")).to_contain_text("Conditions")
    axe(board)
    tap(board.locator("#panel"), "Heal")
    tap(board.locator("#use-each"), "Mira")
    expect(board.locator("#fight-party")).to_contain_text("16/17")
    tap(board, "Next turn")
    expect(sheet.locator("#vitals")).to_contain_text("GM’s turn")

    for wolf in ("Dark Wolf 1", "Dark Wolf 2"):
        tap(board, f"Manage {wolf}")
        tap(board.locator("#panel"), "Defeat")
    expect(screen.locator("#battle-news")).to_contain_text("Victory!")
    expect(sheet.locator("#field")).to_contain_text("Victory!")
    tap(board, "Victory! End the fight")
    board.get_by_label("Bux").fill("12")
    tap(board, "End it")
    expect(sheet.locator("#tray")).to_contain_text("Victory! The party stash gains 12 bux.")
    expect(sheet.get_by_role("button", name="Roll Melee").first).to_be_visible()
    expect(board.get_by_role("article")).to_have_count(2)
    assert access.seat_at(gm, campaign.pk).game.table.stash.bux == 12


def test_the_cost_the_odds_and_the_targets_follow_the_choices(gm, player, phone, axe):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign, "assassin/double-shot", "monk/ki-storm")
    do(gm, campaign, "start_fight", enemies=[{"monster": dummy(), "count": 3}])
    sheet = phone(player, color_scheme="light")
    sheet.goto(reverse("fight_tab", args=[mira.pk]))
    panel, forecast = sheet.locator("#panel"), sheet.locator("#use-forecast")
    axe(sheet)

    tap(sheet.locator("#commands"), "Ki Storm")
    expect(forecast).to_contain_text("6 SP of 17")
    panel.get_by_label("Dummy 2").uncheck()
    expect(forecast).to_contain_text("4 SP of 17")
    panel.get_by_label("Epic", exact=True).check()
    expect(forecast).to_contain_text("27.75% Success")
    axe(sheet)
    tap(panel, "Use Ki Storm")
    expect(sheet.locator("#fight-latest")).to_contain_text("Ki Storm on Dummy 1 and Dummy 3")
    tap(sheet, "Dismiss")

    tap(sheet.locator("#commands"), "Pistol")
    panel.get_by_label("Double-Shot").check()
    expect(panel.locator("#use-several :checked")).to_have_count(2)
    tap(panel, "Attack", exact=True)
    expect(sheet.locator("#vital-sp")).to_contain_text("10/17")


def test_any_skill_is_a_combat_action_and_so_is_hiding(gm, player, phone, axe):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign)
    do(gm, campaign, "start_fight", enemies=["flying-drone"])
    sheet = phone(player)
    sheet.goto(reverse("fight_tab", args=[mira.pk]))
    panel, latest = sheet.locator("#panel"), sheet.locator("#fight-latest")

    tap(sheet.locator("#field"), "Flying Drone")
    expect(panel).to_contain_text("Robotic")
    axe(sheet)
    tap(panel, "Tinker +0 suits")
    tap(panel, "12", exact=True)
    expect(latest).to_contain_text("Tinker on Flying Drone")
    expect(latest).to_contain_text("open to a counterattack")

    tap(sheet, "Dismiss")
    tap(sheet.locator("#commands"), "Hide")
    tap(panel, "19", exact=True)
    expect(sheet.locator("#fight-party")).to_contain_text("Hidden")


def test_a_barrage_is_split_on_the_phone(gm, player, phone, axe):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign, "gunslinger/*")
    do(gm, campaign, "start_fight", enemies=[{"monster": dummy(), "count": 2}])
    do(player, mira, "use_skill", skill="gunslinger/barrage", dice=[18, 8])
    sheet = phone(player)
    sheet.goto(reverse("sheet", args=[mira.pk]))
    sheet.get_by_label("Dummy 1").fill("9")
    tap(sheet, "Fire")
    expect(sheet.locator("#refusal")).to_contain_text("exactly 10 damage, not 14")
    axe(sheet)
    sheet.get_by_label("Dummy 2").fill("1")
    tap(sheet, "Fire")
    expect(sheet.locator("#latest")).to_contain_text("Dummy 1 takes 9 damage")


def test_the_gm_runs_enemies_from_their_panel(gm, player, laptop, axe):
    campaign = make_campaign(gm, player)
    make_character(player, campaign)
    do(gm, campaign, "start_fight", enemies=["cave-troll"])
    board = laptop(gm, color_scheme="light")
    board.goto(reverse("fight", args=[campaign.pk]))
    panel, enemies = board.locator("#panel"), board.locator("#enemies")

    tap(board, "Manage Cave Troll")
    tap(panel, "Poison")
    expect(panel.get_by_role("button", name="Poison")).to_have_attribute("aria-pressed", "true")
    axe(board)
    panel.get_by_label("Name").fill("Old Grum")
    panel.get_by_label("Add a condition").fill("Disarmed")
    tap(panel, "Save")
    expect(enemies).to_contain_text("Disarmed")
    tap(board, "Manage Old Grum")
    tap(panel, "Frightening Stance")
    expect(board.locator("#fight-party")).to_contain_text("Scared")

    tap(board, "Add enemies")
    tap(panel, "Add Aquabug")
    panel.get_by_label("Hidden").check()
    tap(panel, "Add to the fight")
    tap(enemies, "Reveal Aquabug")
    expect(board.locator("#fight-latest")).to_contain_text("Aquabug appears!")


def test_the_keyboard_runs_a_fight(gm, player, laptop):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign)
    do(gm, campaign, "start_fight", enemies=["dark-wolf"])
    do(player, mira, "attack", dice=[2])
    board = laptop(gm)
    board.goto(reverse("campaign", args=[campaign.pk]))
    with board.expect_event("load"):
        board.keyboard.press("f")
    latest = board.locator("#fight-latest .event").first

    board.keyboard.press("c")
    expect(latest).to_contain_text("counterattacks Mira with Bite")
    board.keyboard.press("u")
    expect(latest).to_contain_text("Undone")
    do(player, mira, "attack", dice=[2])
    expect(board.locator("#decisions")).to_be_visible()
    board.keyboard.press("w")
    expect(board.locator("#decisions")).to_be_hidden()

    board.keyboard.press("1")
    expect(board.get_by_role("heading", name="Act for Mira")).to_be_visible()
    board.keyboard.press("Escape")
    board.keyboard.press("t")
    expect(board.locator("#decisions")).to_contain_text("Your action")
    expect(board.locator("#announcer")).to_contain_text("the GM’s action")
    board.keyboard.press("e")
    expect(board.get_by_label("Search the bestiary")).to_be_visible()


def test_the_commands_stay_on_a_phones_screen_beside_twenty_enemies(gm, player, phone):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign)
    do(gm, campaign, "start_fight", enemies=[{"monster": "dark-wolf", "count": 20}])
    sheet = phone(player)
    sheet.goto(reverse("fight_tab", args=[mira.pk]))
    expect(sheet.get_by_role("button", name="Short Sword")).to_be_in_viewport(ratio=1)
