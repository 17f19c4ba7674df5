"""Each of the book's 56 items, with the book's figures."""

import pytest

from rules.book import book
from rules.describe import describe
from rules.engine.gear import charges_left
from rules.engine.refusals import Confirm, Refusal
from tests.heroes import Table, dummy, hero

# Price, dice, and the HP and SP that they leave someone who had 1 of 50 of each.
RECOVERY = {
    "potion": (10, [], 11, 1),
    "potion-plus": (25, [], 31, 1),
    "medicine": (7, [4, 9], 14, 1),
    "jerky": (3, [], 1, 4),
    "concoction": (10, [], 1, 11),
    "concoction-plus": (25, [], 1, 31),
    "tincture": (30, [10, 3], 11, 4),
    "tincture-plus": (70, [], 50, 50),
}
CURES = {
    "antidote": "poison", "bandage": "bleed", "calming-agent": "scared", "eye-drop": "blind",
    "medication": "mania", "ointment": "burn", "stimulant": "numb",
}  # fmt: skip
GUARDS = {
    "skinguard": "bleed", "eyeguard": "blind", "flameguard": "burn", "mindguard": "mania",
    "boneguard": "numb", "vaccine": "poison", "willguard": "scared",
}  # fmt: skip
BOOSTERS = {
    "brain-boost": "deduction", "brawl-balm": "melee", "concentration": "shoot",
    "confidence-booster": "diplomacy", "elbow-grease": "tinker", "index-card": "knowledge",
    "energy-boost": "aura", "enhancer": "willpower", "flex": "movement", "magnifier": "sense",
    "steroid": "brawn", "vitamin": "resilience",
}  # fmt: skip
# Each with the element that opposes its own.
GRENADES = {
    "aqua-grenade": "lightning", "evil-grenade": "holy", "flame-grenade": "ice",
    "frost-grenade": "fire", "rock-grenade": "air", "saintly-grenade": "dark",
    "shock-grenade": "water", "wind-grenade": "earth",
}  # fmt: skip
# Price and seats.
VEHICLES = {
    "basic-airship": (700, 13), "boat": (180, 3), "helicopter": (270, 4),
    "light-airship": (330, 7), "light-ship": (300, 11), "yacht": (260, 5),
}  # fmt: skip
ARMOR = ("basic-armor", "scale-armor")
# Each of these has a test that is named after it.
SINGULAR = {
    "basic-weapon": 5, "dangerous-mushroom": 5, "jetpack": 210, "lazarus-tonic": 100,
    "lockpick": 10, "welders-gloves": 22,
}  # fmt: skip
PRICES = {
    **{slug: row[0] for slug, row in (RECOVERY | VEHICLES).items()},
    **dict.fromkeys([*CURES, *GRENADES], 6),
    **dict.fromkeys(GUARDS, 3),
    **dict.fromkeys(BOOSTERS, 15),
    **dict.fromkeys(ARMOR, 10),
    **SINGULAR,
}


def holding(item, **more):
    return Table(hero(items=[item], **more))


def test_every_item_has_a_test():
    assert PRICES.keys() == book().items.keys()
    assert len(PRICES) == 56
    for slug in SINGULAR:
        assert any(name.startswith(f"test_{slug.replace('-', '_')}_") for name in globals()), slug


@pytest.mark.parametrize("item", PRICES)
def test_the_shop_sells_it_at_the_books_price(item):
    me = Table(hero("warrior", items=[], bux=1000)).do("buy", item=item).me
    assert (me.bux, len(me.gear)) == (1000 - PRICES[item], 1)


@pytest.mark.parametrize("item", RECOVERY)
def test_it_restores_what_it_says_and_is_used_up(item):
    _, dice, hp, sp = RECOVERY[item]
    me = holding(item, hp=1, sp=1, max_hp=50, max_sp=50).do("use_item", *dice, item=item).me
    assert (me.hp, me.sp) == (hp, sp)
    assert item not in me.gear


def test_a_potion_heals_a_friend_up_to_their_maximum():
    table = Table(hero(), hero(name="Oren", hp=15))
    table.do("use_item", item="potion", targets=[table.party[1].id])
    assert table.party[1].hp == 20
    assert "potion" not in table.me.gear


def test_a_potion_never_revives():
    table = Table(hero(), hero(name="Oren", hp=0))
    with pytest.raises(Refusal, match="Oren is knocked out"):
        table.do("use_item", item="potion", targets=[table.party[1].id])


@pytest.mark.parametrize("item", ["potion", "antidote"])
def test_wasting_an_item_asks_first(item):
    table = holding(item)
    with pytest.raises(Confirm, match="would do nothing"):
        table.do("use_item", item=item)
    assert item not in table.do("use_item", item=item, confirm=True).me.gear


@pytest.mark.parametrize("item", ["medicine", "jetpack"])
def test_it_does_not_work_in_a_fight(item):
    with pytest.raises(Refusal, match="does not work in a fight"):
        Table(hero(items=[item], hp=1), enemies=[dummy()]).do("use_item", 1, 1, item=item)


@pytest.mark.parametrize(("item", "status"), CURES.items())
def test_a_cure_removes_its_status_alone(item, status):
    every = tuple(sorted(CURES.values()))
    me = holding(item, statuses=every).do("use_item", item=item).me
    assert set(every) - set(me.statuses) == {status}
    assert item not in me.gear


@pytest.mark.parametrize(("item", "status"), GUARDS.items())
def test_a_guard_prevents_its_status_twice(item, status):
    table = holding(item).do("set_status", status=status)
    assert charges_left(book(), table.me.gear[item]) == 1
    table.do("take_hit", amount=0, statuses=[status])
    assert not table.me.statuses
    assert item not in table.me.gear
    assert table.do("set_status", status=status).me.statuses == (status,)


def test_a_guard_ignores_other_statuses():
    me = holding("vaccine").do("set_status", status="burn").me
    assert (me.statuses, charges_left(book(), me.gear["vaccine"])) == (("burn",), 2)


@pytest.mark.parametrize(("item", "skill"), BOOSTERS.items())
def test_a_booster_waits_for_the_next_roll_of_its_skill(item, skill):
    table = holding(item).do("use_item", item=item)
    other = "sense" if skill == "melee" else "melee"
    assert table.do("roll", 12, 18, skill=other).roll.faces == (12,)
    assert table.do("roll", 12, 18, skill=skill).roll.kept == 18
    assert table.do("roll", 12, 18, skill=skill).roll.faces == (12,)


@pytest.mark.parametrize(("item", "opposite"), GRENADES.items())
def test_a_grenade_rolls_shoot_for_d6_of_its_element(item, opposite):
    table = Table(hero(items=[item], skills={"shoot": 2}), enemies=[dummy(elements=[opposite])])
    table.do("use_item", 16, 6, item=item)
    assert (table.roll.outcome, table.foe.hp) == ("success", 100 - 6 - 2)
    assert item not in table.me.gear


def test_a_grenade_is_spent_on_a_miss():
    table = Table(hero(items=["rock-grenade"]), enemies=[dummy()])
    table.do("use_item", 5, item="rock-grenade")
    assert (table.foe.hp, "rock-grenade" in table.me.gear) == (100, False)


@pytest.mark.parametrize("item", VEHICLES)
def test_a_vehicle_has_its_seats_and_can_belong_to_the_party(item):
    assert f"Seats {VEHICLES[item][1]}." in describe(book().items[item])
    assert item in holding(item).do("give", item=item, to="stash").game.table.stash.gear


@pytest.mark.parametrize("item", ARMOR)
def test_armor_stops_2_damage_once_it_is_worn(item):
    table = holding(item)
    key = next(key for key, gear in table.me.gear.items() if gear.type == "armor")
    assert table.do("take_hit", amount=5).me.hp == 15
    assert table.do("equip", item=key).do("take_hit", amount=5).me.hp == 12


def test_basic_weapon_is_any_row_of_the_weapon_table():
    rows = set()
    for variant in range(len(book().items["basic-weapon"].weapons)):
        table = Table(hero("warrior", items=[])).do("buy", item="basic-weapon", variant=variant)
        (bought,) = table.me.gear.values()
        assert not (bought.bonus or bought.elements or bought.statuses or bought.piercing)
        if bought.kind != "gloves":
            rows.add((bought.style, bought.hands, bought.die))
    assert rows == {
        ("melee", 1, 6),
        ("melee", 1, 8),
        ("melee", 2, 10),
        ("shot", 1, 6),
        ("shot", 2, 8),
    }


@pytest.mark.parametrize(
    ("face", "hp", "statuses"), [(16, 11, ()), (8, 11, ("poison",)), (7, 5, ("poison",))]
)
def test_dangerous_mushroom_rolls_resilience(face, hp, statuses):
    table = holding("dangerous-mushroom", hp=5, skills={"resilience": 2})
    me = table.do("use_item", face, 6, item="dangerous-mushroom").me
    assert (me.hp, me.statuses) == (hp, statuses)


def test_jetpack_flies_again_and_again():
    table = holding("jetpack").do("use_item", item="jetpack").do("use_item", item="jetpack")
    assert "uses Jetpack" in table.told
    assert "jetpack" in table.me.gear


def test_lazarus_tonic_revives_to_full_hp():
    table = Table(hero(items=["lazarus-tonic"]), hero(name="Oren", hp=0), enemies=[dummy()])
    assert table.do("use_item", item="lazarus-tonic").party[1].hp == 20
    with pytest.raises(Refusal, match="knocked out"):
        holding("lazarus-tonic").do("use_item", item="lazarus-tonic")


def test_lockpick_works_once_without_a_roll():
    table = holding("lockpick").do("use_item", item="lockpick")
    assert not any(fact.roll for fact in table.game.facts)
    assert "lockpick" not in table.me.gear


def test_welders_gloves_add_1_beyond_the_limits_and_are_never_stored():
    table = holding("welders-gloves", stats={"intellect": 6}, skills={"tinker": 6})
    assert table.do("roll", 11, skill="tinker").roll.total == 18
    assert table.do("roll", 11, skill="knowledge").roll.total == 11
    assert table.do("edit", bux=1).me.skills["tinker"] == 6
