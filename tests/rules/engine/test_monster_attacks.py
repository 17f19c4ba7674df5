"""Every attack in the bestiary, as a counterattack on a party of three."""

import pytest

from rules.book import book
from rules.engine.content import Armor
from rules.engine.dice import formula
from tests.arsenal import losses, next_round
from tests.heroes import Table, hero

ATTACKS = [
    pytest.param(monster.slug, place, attack, id=f"{monster.name}: {attack.name}")
    for monster in book().monsters.values()
    for place, attack in enumerate(monster.attacks)
]


def countered(monster, attack, *dice, **fields):
    party = [hero(name=name, hp=50, **fields) for name in ("Mira", "Bram", "Yuna")]
    table = Table(*party, enemies=[monster]).do("attack", 9)
    return table.gm("counterattack", *dice, attack=attack, targets=[party[1].id])


def wounds(table):
    return [50 - each.hp for each in table.party]


def mail(rating, *elements):
    return [Armor(name="Mail", rating=rating, elements=elements, equipped=True)]


def test_the_bestiary_has_128_attacks():
    assert len(ATTACKS) == 128


@pytest.mark.parametrize(("monster", "place", "attack"), ATTACKS)
def test_an_attack_does_what_its_entry_says(monster, place, attack):
    dice = formula(attack.dice or "0")
    table = countered(monster, place, *dice.dice, gear=mail(2))
    most = sum(dice.dice) + dice.bonus - (0 if attack.piercing else 2) if attack.dice else 0
    hit = min(attack.targets, 3)
    assert wounds(table) == [most] * hit + [0] * (3 - hit)
    assert [each.statuses for each in table.party] == [attack.statuses] * hit + [()] * (3 - hit)
    assert bool(table.me.marks) == bool(attack.hold)
    assert ("reflect" in table.foe.marks) == attack.reflect
    assert (attack.name in table.told or attack.reflect, table.waiting) == (True, [])


@pytest.mark.parametrize(
    ("monster", "attack", "dice", "armor", "taken", "statuses"),
    [
        ("aquabug", 0, [5], mail(2), [5 + 1 - 2, 0, 0], ("poison",)),
        ("arctic-sniper", 0, [6], mail(1, "fire"), [6 - 1 + 2 - 1, 0, 0], ()),
        ("arctic-sniper", 0, [6], mail(1, "ice"), [6 - 1 - 1 - 1, 0, 0], ()),
        ("armored-rhino", 1, [7], [], [7, 7, 0], ()),
        ("cave-tortoise", 1, [3], mail(0, "air"), [3 + 1 + 2] * 3, ("bleed",)),
        ("cave-troll", 1, [], [], [0, 0, 0], ("scared",)),
        ("devil-snake", 0, [3], mail(2), [3, 0, 0], ("poison",)),
        ("fireflies", 1, [2], [], [0, 0, 0], ("numb",)),
        ("gull-flock", 0, [4, 3], [], [4 + 3 - 1, 0, 0], ()),
        ("inker", 0, [12], mail(2), [12 + 3 - 2] * 3, ("numb",)),
        ("muskroom", 2, [], [], [0, 0, 0], ("poison",)),
    ],
)
def test_attacks_worked_from_the_book(monster, attack, dice, armor, taken, statuses):
    table = countered(monster, attack, *dice, gear=armor)
    assert (wounds(table), table.me.statuses) == (taken, statuses)


def test_a_brown_dragons_latch_slows_and_keeps_biting_until_it_is_ended():
    table = countered("brown-dragon", 1, 6)
    assert table.do("roll", 10, skill="movement").roll.total == 9
    assert 6 + 1 <= wounds(next_round(table))[0] <= 6 + 4
    before = wounds(table.do("end_mark", mark="held:Latched"))
    assert wounds(next_round(table)) == before


def test_a_walking_sharks_bite_deals_3_every_turn():
    table = countered("walking-shark", 0, 5)
    assert wounds(next_round(next_round(table))) == [5 + 3 + 3, 0, 0]


def test_a_trap_leaves_a_named_condition_until_the_fight_ends():
    table = countered("rock-beast", 1)
    assert [mark.source for mark in next_round(table).me.marks.values()] == ["Trapped"]
    assert (wounds(table), table.gm("end_fight").me.marks) == ([0, 0, 0], {})


def test_a_shard_swarms_mirror_reflects_the_next_attack_only():
    table = countered("shard-swarm", 1)
    table.do("attack", 18, table.foe.form.armor + 1)
    assert (wounds(table)[0], losses(table)) == (1, [1])
    assert wounds(table.do("attack", 18, 8))[0] == 1
