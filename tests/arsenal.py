"""Weapons and shorthand for tests of fights."""

import pytest

from rules.engine.content import Weapon
from tests.heroes import Table, dummy, hero

SWORD = Weapon(name="Sword", kind="sword", die=8, equipped=True)
SPEAR = Weapon(name="Spear", kind="spear", die=8, equipped=True)
HAMMER = Weapon(name="Hammer", kind="hammer", die=10, equipped=True)
GUN = Weapon(name="Gun", kind="gun", die=6, equipped=True)


def proves(*skills):
    return pytest.mark.parametrize("skill", skills)


def duel(*known, foes=1, foe=None, friends=(), rules=None, **fields):
    """Mira, who has the first turn, against dummies with these figures."""
    enemies = [dummy(**foe or {})] * foes
    return Table(hero(*known, **fields), *friends, enemies=enemies, **rules or {})


def everyone(table):
    return [enemy.id for enemy in table.enemies]


def losses(table):
    return [enemy.max_hp - enemy.hp for enemy in table.enemies]


def next_round(table):
    """On to the first turn of the next round."""
    current = table.game.fight.round
    while table.game.fight.round == current:
        table.gm("next_turn", roll_rest=True)
    return table
