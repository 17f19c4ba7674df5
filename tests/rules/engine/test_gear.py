from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.book import book
from rules.engine.content import Armor, Weapon
from rules.engine.gear import charges_left
from rules.engine.refusals import Refusal
from tests.heroes import Table, dummy, hero


def key_of(holder, name):
    return next(key for key, gear in holder.gear.items() if gear.name == name)


def test_buying_several_adds_to_the_stack():
    me = Table(hero(bux=35)).do("buy", item="potion", quantity=3).me
    assert (me.bux, me.gear["potion"].quantity) == (5, 4)


def test_a_purchase_beyond_ones_bux_costs_nothing():
    table = Table(hero())
    with pytest.raises(Refusal, match="takes 10 bux, and Mira has 9"):
        table.do("buy", item="potion")
    assert (table.me.bux, table.me.gear["potion"].quantity) == (9, 1)


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("buy", {"item": "jerky"}),
        ("sell", {"item": "potion"}),
        ("forge", {"weapon": {"name": "Pin"}}),
    ],
)
def test_the_shop_closes_for_a_fight_or_at_the_gms_word(action, fields):
    with pytest.raises(Refusal, match="during a fight"):
        Table(hero(), enemies=[dummy()]).do(action, **fields)
    with pytest.raises(Refusal, match="GM has closed"):
        Table(hero()).gm("set_shop", open=False).do(action, **fields)


def test_a_waived_price_is_logged():
    table = Table(hero()).do("buy", item="yacht", waive=True)
    assert table.me.bux == 9
    assert "free of charge" in table.told


@pytest.mark.parametrize(("full", "bux"), [(False, 12), (True, 25)])
def test_selling_returns_half_rounded_down_or_by_house_rule_all(full, bux):
    table = Table(hero(items=["potion-plus"], bux=0), sell_at_full_price=full)
    assert table.do("sell", item="potion-plus").me.bux == bux


@pytest.mark.parametrize("action", ["sell", "drop"])
def test_nobody_parts_with_more_than_they_have(action):
    with pytest.raises(Refusal, match="only 1 of Potion"):
        Table(hero()).do(action, item="potion", quantity=2)


def test_dropping_pays_nothing():
    me = Table(hero()).do("drop", item="potion").me
    assert (me.bux, "potion" in me.gear) == (9, False)


@pytest.mark.parametrize(
    ("design", "price"),
    [
        ({"die": 6}, 6),
        ({"die": 8, "bonus": 1}, 18),
        ({"die": 10, "bonus": 2}, 40),
        ({"die": 4, "elements": ["fire", "dark"]}, 10),
        ({"die": 12, "bonus": 2, "elements": ["ice"], "statuses": ["numb"]}, 57),
        ({"die": 6, "price": 1}, 6),
    ],
)
def test_the_forge_charges_by_the_formula(design, price):
    me = Table(hero(bux=100)).do("forge", weapon={"name": "Fang", **design}).me
    assert (me.bux, me.gear[key_of(me, "Fang")].price) == (100 - price, price)


def test_only_the_gm_can_forge_piercing():
    with pytest.raises(Refusal, match="Piercing has no price"):
        Table(hero()).do("forge", weapon={"name": "Awl", "piercing": True})


def test_an_unspecialized_weapon_rolls_d4_and_keeps_its_modifiers():
    rifle = Weapon(name="Rifle", kind="gun", die=8, bonus=1, elements=["fire"], equipped=True)
    table = Table(hero(gear=[rifle]), enemies=[dummy(elements=["ice"])])
    assert "d4, not d8" in table.game.repertoire(table.me).why_unspecialized(rifle)
    assert table.do("attack", 18, 4).foe.hp == 100 - 4 - 1 - 2


def test_putting_a_weapon_away_leaves_bare_hands():
    table = Table(hero())
    table.do("equip", item=key_of(table.me, "Short Sword"), on=False)
    assert table.game.repertoire(table.me).main_weapon == "unarmed"


def test_worn_armor_totals_at_most_3():
    plates = [Armor(name=name, rating=2, equipped=True) for name in ("Mail", "Plate")]
    assert Table(hero(gear=plates)).do("take_hit", amount=10).me.hp == 20 - 7


@pytest.mark.parametrize(("element", "damage"), [("fire", 4), ("ice", 7), ("holy", 5)])
def test_armor_can_carry_an_element(element, damage):
    table = Table(hero(gear=[Armor(name="Mail", rating=1, equipped=True)]))
    table.do("edit_gear", item=key_of(table.me, "Mail"), elements=["fire"])
    assert table.do("take_hit", amount=6, elements=[element]).me.hp == 20 - damage


def test_a_weapon_gains_no_element_without_the_forge():
    table = Table(hero())
    with pytest.raises(Refusal, match="Forge a weapon"):
        table.do("edit_gear", item=key_of(table.me, "Short Sword"), elements=["fire"])


def test_found_things_are_free_and_stack_by_name():
    table = Table(hero()).do("find", name="Brass key", bux=4).do("find", name="Brass key")
    assert (table.me.bux, table.me.gear[key_of(table.me, "Brass key")].quantity) == (13, 2)


def test_a_weapon_that_is_handed_over_arrives_unequipped():
    table = Table(hero(), hero("warrior", name="Oren"))
    table.do("give", item=key_of(table.me, "Short Sword"), bux=4, to=table.party[1].id)
    mira, oren = table.party
    assert (mira.bux, oren.bux) == (5, 13)
    assert not oren.gear[key_of(oren, "Short Sword")].equipped


def test_anyone_takes_from_the_stash_what_is_in_it():
    table = Table(hero(), hero(name="Oren")).do("give", item="potion", bux=9, to="stash")
    with pytest.raises(Refusal, match="has 9"):
        table.do("take", bux=10, by=1)
    oren = table.do("take", item="potion", bux=9, by=1).party[1]
    assert (oren.bux, oren.gear["potion"].quantity) == (18, 2)


def test_a_makeshift_weapon_sells_for_nothing_and_ends_at_a_rest():
    def built():
        table = Table(hero("engineer/makeshift-weapon"))
        return table.do("use_skill", 18, skill="engineer/makeshift-weapon")

    table = built()
    key = key_of(table.me, "Makeshift Weapon")
    assert (table.me.gear[key].die, table.me.sp) == (8, 16)
    assert table.do("sell", item=key).me.bux == 9
    assert key not in built().do("rest", place="field").me.gear


def wealth(table):
    """Guards count by their charges, since two half-used ones merge."""
    total = Counter()
    for holder in (*table.party, table.game.table.stash):
        total["bux"] += holder.bux
        for gear in holder.gear.values():
            total[gear.name] += charges_left(book(), gear) if gear.type == "stack" else 1
    return total


_ONE_OF = st.integers(0, 3)


@given(
    st.lists(
        st.tuples(_ONE_OF, _ONE_OF, st.integers(0, 9), _ONE_OF, st.integers(0, 12)), max_size=25
    )
)
def test_handing_over_conserves_bux_and_items(handovers):
    items = ["potion", "potion", "vaccine", "vaccine", "basic-armor"]
    table = Table(*(hero(name=name, items=items) for name in ("Mira", "Oren", "Pell")))
    for place in range(3):
        table.do("set_status", status="poison", by=place).do("find", name="Key", by=place)
    before = wealth(table)
    for giver, taker, pick, quantity, bux in handovers:
        keys = list((*table.party, table.game.table.stash)[giver].gear)
        what = {"item": keys[pick % len(keys)], "quantity": quantity} if keys and quantity else {}
        with suppress(Refusal):
            if giver == 3:
                table.do("take", by=taker % 3, bux=bux, **what)
            else:
                to = "stash" if taker == 3 else table.party[taker].id
                table.do("give", by=giver, to=to, bux=bux, **what)
        assert wealth(table) == before
