"""Rest, levels, farewells and paper."""

SPELLS = ["Dirt Clod", "Burn", "Aqua Blast", "Gust", "Icicle", "Bolt", "Dark Fury"]


def _level_up(person, offer, choice):
    with person.budget(4):
        person.tap("Level up", within="#banners")
        person.unfold(offer)
        person.tap(choice, within="#panel")


def they_rest_and_grow(table):
    gm, oriel, pim = table.gm, table.oriel, table.pim
    gm.tap("Move", "Cog Inn")
    with gm.budget(3):
        gm.tap("Rest", "Rest in town")
    oriel.has("HP 14/14")
    gm.tap("Reward", "25", "Give XP")

    table.dice.load((4, 3))
    _level_up(pim, "More HP", "Roll d4 for HP")
    pim.has("HP 17/17")
    _level_up(table.mira, "Learn a class skill", "Parry")
    for spell in SPELLS:
        _level_up(oriel, "Learn a class skill", spell)
    oriel.is_told("Crystal mastered!")
    _level_up(oriel, "Take a crystal", "Winterborn")
    oriel.sees("Level 9 Sorcerex / Winterborn", "#identity")
    gm.sees("Lv 9")


def the_scenario_ends_and_the_dog_stays(table):
    table.gm.tap("Prepare", "The Clock Tower", "End scenario", "Go ahead")
    table.dice.load((20, 19))
    table.sable.tap("Roll Diplomacy", within="#banners")
    table.sable.is_told("Biscuit stays")


def bram_takes_his_sheet_home(table):
    gm = table.gm
    gm.tap("Board", "Bram")
    with gm.page.context.expect_event("response", lambda answer: "/pdf/" in answer.url) as sent:
        gm.tap("Print as PDF")
    assert sent.value.headers["content-type"] == "application/pdf"

    gm.tap("Manage", "Catch up from paper")
    gm.type("HP", "12")
    gm.type("Bux", "4")
    gm.type("Items gained", "Rusty key")
    gm.tap("Enter the changes")
    gm.has("HP 12/20")
    gm.has("BUX 4")
    gm.sees("Rusty key")
