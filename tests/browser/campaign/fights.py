"""Three fights. Nobody has any Movement, so each initiative is the face of a d20."""


def _start(table, area, *, oriel, bram, others, from_fight_tab=False):
    """`others` are the faces of Mira, Pim and Sable. Oriel and Bram roll their own."""
    table.gm.tap("Move", area)
    table.dice.load(*((20, face) for face in others))
    if from_fight_tab:
        table.gm.tap("Fight")
    with table.gm.budget(2):
        table.gm.tap("Prepared encounters" if from_fight_tab else "Encounters", "Start fight")
    table.gm.tap("Roll initiative for Bram")
    table.gm.throw((20, bram))
    table.oriel.tap("Roll initiative")
    table.oriel.throw((20, oriel))


def _act(person, command, target):
    """From the sheet or, a tap sooner, from the Fight tab."""
    person.sees("Your turn", "#turn")
    with person.budget(3):
        if not person.page.url.endswith("/fight/"):
            person.tap("Act")
        person.tap(command, within="#commands")
        person.tap(target, within="#panel")


def _end_turn(person):
    with person.budget(1):
        person.tap("End turn")


def _win(gm):
    gm.tap("Victory! End the fight", "End it")
    gm.sees("Ask for:")


def wolves_at_the_gate(table):
    """A Dark Wolf has 9 HP and bites for d10."""
    gm, mira, oriel, pim, sable = table.gm, table.mira, table.oriel, table.pim, table.sable
    _start(table, "Gate", oriel=17, bram=5, others=(19, 15, 10))
    pim.sees("Mira’s turn", "#vitals")

    table.dice.load((20, 13), (8, 8))
    _act(mira, "Short Sword", "Dark Wolf 1")
    gm.sees("1/9 HP")
    _end_turn(mira)

    _act(oriel, "Basic Gloves", "Dark Wolf 2")
    oriel.throw((20, 2))
    table.dice.load((10, 10))
    with gm.budget(2):
        gm.tap("Dark Wolf 2: Bite")
    oriel.is_told("Oriel takes 10 damage")
    oriel.has("HP 4/14")
    _end_turn(oriel)

    table.dice.load((20, 13), (6, 3))
    _act(pim, "Pistol", "Dark Wolf 1")
    pim.is_told("d20 13 + 5 Shoot = 18")
    _end_turn(pim)
    _end_turn(sable)

    gm.sees("Bram’s turn", "#turn-bar")
    gm.tap("Act for Bram", "Knife", "Dark Wolf 2")
    gm.throw((20, 15), (6, 6))
    gm.sees("3/9 HP")
    gm.tap("Next turn")

    sable.sees("Biscuit’s turn", "#turn")
    sable.tap("Act")
    table.dice.load((20, 12), (4, 3))
    _act(sable, "Unarmed", "Dark Wolf 2")
    _win(gm)
    sable.is_told("Victory!")
    sable.sees("Level 1 Protector", "#identity")


def oriel_falls_in_the_gear_hall_and_gets_up(table):
    """The Bog Knight has 10 HP, 2 armor and a d8 axe."""
    gm, mira, oriel, sable = table.gm, table.mira, table.oriel, table.sable
    _start(table, "Gear Hall", oriel=19, bram=3, others=(12, 6, 15))
    _act(oriel, "Basic Gloves", "Bog Knight")
    oriel.throw((20, 4))
    table.dice.load((8, 7))
    gm.tap("Bog Knight: Axe Attack")
    oriel.has("HP 0/14")
    oriel.sees("Knocked out", "#vitals")
    _end_turn(oriel)
    _end_turn(sable)
    table.dice.load((20, 15), (8, 8))
    _act(mira, "Short Sword", "Bog Knight")
    gm.sees("4/10 HP")
    for turn in ("Mira’s turn", "Pim’s turn", "Bram’s turn", "Biscuit’s turn", "GM’s action"):
        gm.sees(turn, "#turn-bar")
        gm.tap("Next turn")

    oriel.sees("Your turn", "#turn")
    oriel.tap("Revive Roll")
    oriel.throw((20, 11), (8, 2))
    oriel.has("HP 3/14")
    oriel.tap("Choose", "Lower Tinker to −1")
    _end_turn(oriel)
    _act(sable, "Potion", "Oriel")
    oriel.has("HP 13/14")
    _end_turn(sable)
    table.dice.load((20, 16), (8, 6))
    _act(mira, "Short Sword", "Bog Knight")
    _win(gm)


def the_dragon_in_the_belfry(table):
    """The Blue Dragon has 20 HP and 3 armor, and Lightning opposes its Water."""
    gm, mira, oriel, pim = table.gm, table.mira, table.oriel, table.pim
    _start(table, "Belfry", oriel=14, bram=3, others=(17, 19, 6), from_fight_tab=True)
    pim.tap("Act")
    pim.sees("Shielded by the great bell")
    table.dice.load((20, 14), (6, 6))
    _act(pim, "Pistol", "Blue Dragon")
    pim.is_told("Blue Dragon is shielded")
    gm.sees("20/20 HP")
    gm.tap("Disable the shield")
    _end_turn(pim)

    table.dice.load((20, 8), (8, 8))
    _act(mira, "Short Sword", "Blue Dragon")
    gm.sees("15/20 HP")
    table.dice.load((6, 5))
    gm.tap("Blue Dragon: Swipe")
    table.dice.load((6, 1))
    with mira.budget(1):
        mira.tap("Parry", within="#banners")
    mira.has("SP 13/14")
    mira.has("HP 20/20")
    _end_turn(mira)

    # Extra actions are allowed, and logged. Each Bolt deals 6, + 2 for the element, − 3 armor.
    for left in (10, 5, 0):
        _act(oriel, "Bolt", "Blue Dragon")
        oriel.throw((20, 15), (6, 6))
        if left:
            oriel.throw((4, 4))
            gm.sees(f"{left}/20 HP")
    oriel.has("SP 8/11")
    _win(gm)
