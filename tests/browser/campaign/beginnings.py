"""From the front page to the first dangerous area."""

from playwright.sync_api import expect

from tests.conftest import PASSWORD

AREAS = [
    ("Cog Inn", "Lodging"),
    ("Old Road", None),
    ("Gate", "Dangerous"),
    ("Gear Hall", "Dangerous"),
    ("Belfry", "Dangerous"),
]


def the_gm_opens_a_table(table):
    gm = table.gm
    gm.page.goto("/")
    gm.tap("Run a game")
    gm.type("Name", "Narrator")
    gm.type("Password", PASSWORD)
    gm.tap("Create an account")
    gm.type("Name of the campaign", "The Rusted Crown")
    gm.tap("Start the campaign")
    gm.sees("Invite your players")


def _encounter(gm, area, monster):
    gm.tap(area)
    expect(gm.page.get_by_role("heading", name=area)).to_be_visible()
    gm.tap("New encounter")
    gm.type("Find a monster", monster)
    expect(gm.control("Add Aquabug")).to_be_hidden()
    gm.tap(f"Add {monster}")


def the_gm_prepares_five_areas_and_three_fights(table):
    gm = table.gm
    gm.tap("Prepare", "New scenario")
    gm.type("Name", "The Clock Tower")
    gm.tap("Create scenario")
    for name, kind in AREAS:
        gm.type("New area", name)
        if kind:
            gm.choose(kind, "checkbox")
        gm.tap("Add area")
        expect(gm.page.get_by_role("heading", name=name)).to_be_visible()
    _encounter(gm, "Gate", "Dark Wolf")
    gm.tap("One more Dark Wolf", "Back to the map")
    _encounter(gm, "Gear Hall", "Bog Knight")
    gm.tap("Back to the map")
    _encounter(gm, "Belfry", "Blue Dragon")
    gm.tap("Make Blue Dragon a boss")
    gm.choose("Shielded Brain")
    gm.type("Mechanism", "the great bell")
    gm.tap("Save boss", "Board")


def _create(person, name, crystal, stat, skill):
    """With 10 in the stat, and all five points in the skill."""
    person.type("Name of the character", name)
    person.choose(crystal)
    person.sees(f"{crystal} rolls {skill} most, which is under {stat}.")
    person.tap(f"{stat} 10", *[f"Raise {skill}"] * 5)
    person.sees("0 points left")
    person.tap("Create")
    person.sees(f"Level 1 {crystal}", "#identity")


def four_friends_join_and_make_characters(table):
    link = table.gm.page.get_by_role("textbox", name="Invitation link").input_value()
    for person, seat, *character in [
        (table.mira, "North", "Mira", "Knight", "Might", "Melee"),
        (table.oriel, "East", "Oriel", "Sorcerex", "Spirit", "Aura"),
        (table.pim, "South", "Pim", "Gunslinger", "Grace", "Shoot"),
        (table.sable, "West", "Sable", "Protector", "Spirit", "Aura"),
    ]:
        person.page.goto(link[link.index("/join/") :])
        person.type("Your name", seat)
        if person is table.oriel:
            person.choose("I roll real dice", "checkbox")
        person.tap("Join the table", "Make a character")
        _create(person, *character)
    table.mira.has("HP 20/20")
    table.pim.has("SP 20/20")
    expect(table.gm.page.get_by_role("article")).to_have_count(4)


def a_fifth_plays_on_paper(table):
    table.gm.tap("Invite players", "Add a player on paper")
    _create(table.gm, "Bram", "Scoundrel", "Might", "Melee")
    table.gm.tap("The Rusted Crown")
    table.gm.sees("On paper")


def the_party_shops_at_the_inn(table):
    gm, mira, pim = table.gm, table.mira, table.pim
    with gm.budget(3):
        gm.tap("Move", "Cog Inn")
    with gm.budget(3):
        gm.tap("Reward", "20", "Give bux")
    mira.is_told("Mira gains 20 bux")
    for shopper in (mira, pim):
        shopper.tap("Gear", "Shop", "Buy Potion for 10 bux")
        shopper.has("BUX 19")
        shopper.tap("Sheet")
    with mira.budget(3):
        mira.tap("BUX", "2", "Spend")
    mira.has("BUX 17")
    with mira.budget(1):
        mira.tap("Undo", within="#tray")
    mira.has("BUX 19")


def a_dog_follows_them_down_the_road(table):
    gm, oriel, sable = table.gm, table.oriel, table.sable
    gm.tap("Move", "Old Road")
    table.dice.load((20, 13))
    with sable.budget(1):
        sable.tap("Roll Aura")
    sable.is_told("d20 13 + 5 Aura = 18")
    sable.tap("Allies", "Recruit an ally")
    sable.type("Name", "Biscuit")
    sable.tap("Recruit")
    gm.sees("Biscuit 16/16")

    gm.tap("Sense")
    with oriel.budget(2):
        oriel.tap("Roll Sense", within="#banners")
        oriel.throw((20, 5))
    oriel.is_told("Oriel gains 1 XP")
    gm.tap("Roll for Bram")
    gm.throw((20, 18))
    gm.sees("Bram Success 18", ".request")
    gm.tap("Close this request")
