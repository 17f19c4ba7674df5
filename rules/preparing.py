"""What a GM prepares for the engine to use later: groups of enemies, and treasure."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.engine import limits
from rules.engine.actions.fights import Foe
from rules.engine.actions.trade import Goods
from rules.engine.content import Catalog, Monster
from rules.engine.game import Game
from rules.engine.power import Balance, enemy_power, party_power
from rules.engine.terms import times

MAX_AREAS = 60
MAX_PASSAGES = 150
MAX_TREASURE = 30


def _fit_in_a_fight(foes: tuple[Foe, ...]) -> tuple[Foe, ...]:
    if sum(foe.count for foe in foes) > limits.MAX_ENEMIES:
        raise ValueError(f"A fight holds at most {limits.MAX_ENEMIES} enemies.")
    return foes


class Treasure(Goods):
    found: bool = False


Lineup = Annotated[tuple[Foe, ...], AfterValidator(_fit_in_a_fight)]
Hoard = Annotated[tuple[Treasure, ...], Field(max_length=MAX_TREASURE)]


def monster_of(catalog: Catalog, foe: Foe) -> Monster | None:
    """None for homebrew that has since been removed."""
    return catalog.monsters.get(foe.monster) if isinstance(foe.monster, str) else foe.monster


def slug_of_foe(foe: Foe) -> str:
    return foe.monster if isinstance(foe.monster, str) else foe.monster.slug


def monsters_of(catalog: Catalog, foes: Iterable[Foe]) -> list[Monster]:
    """One for each enemy."""
    return [each for foe in foes if (each := monster_of(catalog, foe)) for _ in range(foe.count)]


def balance_of(game: Game, foes: Iterable[Foe]) -> Balance:
    return Balance(party_power(game), enemy_power(monsters_of(game.catalog, foes)))


def name_of(catalog: Catalog, foe: Foe) -> str:
    monster = monster_of(catalog, foe)
    return foe.name or (monster.name if monster else str(foe.monster))


def roll_call(catalog: Catalog, foes: Iterable[Foe]) -> str:
    """Such as "3 × Dark Wolf, Slime"."""
    return ", ".join(times(foe.count, name_of(catalog, foe)) for foe in foes)


def describe_goods(catalog: Catalog, goods: Goods) -> str:
    parts = [each.name for each in (goods.weapon, goods.armor) if each]
    item = catalog.items.get(goods.item or "")
    if name := (item.name if item else goods.item or goods.name):
        parts.append(times(goods.quantity, name))
    return ", ".join([*parts, *([f"{goods.bux:,} bux"] if goods.bux else [])])
