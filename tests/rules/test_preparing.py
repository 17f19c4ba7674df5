from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.book import book
from rules.compendium import habitats
from rules.engine.power import Balance, enemy_power, party_power, scaled
from rules.maps import BOX_HEIGHT, BOX_WIDTH, lay_out
from rules.preparing import monsters_of
from rules.suggestions import suggest
from tests.heroes import Table, dummy, hero


@pytest.mark.parametrize(
    ("known", "die"),
    [
        ("knight", 8),  # Short Sword
        ("knight/double-cut", 8),  # 2d6 is two d6
        ("sorcerex", 4),  # Recharge's d8 is no attack
        ("sorcerex/icicle", 6),
        ("gunslinger/*", 20),  # Barrage
        ("engineer/makeshift-weapon", 8),
    ],
)
def test_a_characters_power_is_hp_sp_and_the_highest_attack_die(known, die):
    assert party_power(Table(hero(known)).game) == 20 + 17 + die


def test_allies_count_towards_the_partys_power():
    stats = {"grace": 0, "intellect": 2, "might": 4, "spirit": 6}
    table = Table(hero()).do("recruit", name="Pip", stats=stats, hp=6, sp=2)
    assert party_power(table.game) == (20 + 17 + 8) + (6 + 2 + 4)


def test_every_form_of_a_boss_counts_and_scales():
    boss = dummy(hp=10, armor=2, boss={"forms": [{"name": "Wrath", "hp": 20}]})
    assert enemy_power([boss]) == (10 + 2 + 6) + 20
    bigger = scaled(boss, 98)
    assert (bigger.hp, bigger.boss.forms[0].hp) == (30, 60)
    assert scaled(boss, 1).hp == 1


@pytest.mark.parametrize(
    ("enemies", "verdict"), [(89, "easy"), (90, "balanced"), (110, "balanced"), (111, "hard")]
)
def test_balanced_means_within_ten(enemies, verdict):
    assert Balance(100, enemies).verdict == verdict


@pytest.mark.parametrize("power", [25, 140, 420])
def test_every_habitat_has_balanced_suggestions(power):
    for habitat in habitats(book()):
        groups = suggest(book().monsters.values(), habitat, power, seed=1)
        assert groups
        for foes in groups:
            monsters = monsters_of(book(), foes)
            assert abs(sum(each.power for each in monsters) - power) <= 10
            assert all(habitat in each.habitats for each in monsters)


@given(st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14)), max_size=25))
def test_areas_never_overlap_or_leave_the_map(passages):
    layout = lay_out(range(15), passages)
    for x, y in layout.centres.values():
        assert BOX_WIDTH / 2 <= x <= layout.width - BOX_WIDTH / 2
        assert BOX_HEIGHT / 2 <= y <= layout.height - BOX_HEIGHT / 2
    for (x, y), (other_x, other_y) in combinations(layout.centres.values(), 2):
        assert abs(x - other_x) > BOX_WIDTH or abs(y - other_y) > BOX_HEIGHT


def test_each_area_of_a_chain_is_drawn_beside_the_next():
    chain = list(pairwise(range(12)))
    centres = lay_out(range(12), chain).centres
    for start, end in chain:
        (x, y), (next_x, next_y) = centres[start], centres[end]
        assert abs(x - next_x) < 2 * BOX_WIDTH and abs(y - next_y) < 2 * BOX_HEIGHT
