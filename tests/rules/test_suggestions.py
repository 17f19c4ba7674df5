import pytest

from rules.book import book
from rules.compendium import habitats
from rules.preparing import monsters_of
from rules.suggestions import suggest


@pytest.mark.parametrize("power", [25, 140, 420])
def test_every_habitat_has_balanced_suggestions(power):
    for habitat in habitats(book()):
        groups = suggest(book().monsters.values(), habitat, power, seed=1)
        assert groups
        for foes in groups:
            monsters = monsters_of(book(), foes)
            assert abs(sum(each.power for each in monsters) - power) <= 10
            assert all(habitat in each.habitats for each in monsters)
