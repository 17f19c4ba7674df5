import pytest

from rules.engine.power import Balance, enemy_power, party_power, scaled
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
