"""Forecasts against exact answers, worked out with icepool from the rulebook alone."""

from collections import Counter
from math import sqrt

import icepool
import pytest
from icepool import Die, d

from rules.engine.actions.fights import Foe
from rules.forecast.fights import Matchup, Simulation
from rules.forecast.tally import Forecast, chance
from tests.heroes import Table, dummy, hero

FIGHTS = 2_000
LONGEST = 30


def forecast(character, monster, **house_rules):
    simulation = Simulation(
        Matchup.of(Table(character, **house_rules).game, [Foe(monster=monster)])
    )
    tally = Counter()
    for number in range(FIGHTS):
        tally.update(simulation.tally(5, number))
    return Forecast([character], tally)


def duel(hp, enemy_hp, d20, bonus, damage, counter):
    """The spread of (HP left, enemy HP left, rounds) when each turn brings the same attack."""

    def exchange(face, dealt, taken):
        fails = face == 1 or (face != 20 and face + bonus <= 9)
        succeeds = face == 20 or (face != 1 and face + bonus >= 18)
        return 0 if fails else max(0, dealt), 0 if succeeds else max(0, taken)

    def turn(state, blows):
        (mine, theirs, rounds), (dealt, taken) = state, blows
        if not (mine and theirs):
            return state
        theirs = max(0, theirs - dealt)
        return max(0, mine - taken) if theirs else mine, theirs, rounds + 1

    exchanges = icepool.map(exchange, d20, damage, counter).simplify()
    states = Die([(hp, enemy_hp, 0)]).map(turn, exchanges, star=False, repeat=LONGEST)
    assert (states.marginals[2] == LONGEST).mean() < 1e-6
    return states


def assert_near(estimate, exact):
    """Within four standard errors of the exact mean."""
    error = sqrt(float(exact.variance()) / FIGHTS)
    assert estimate.value == pytest.approx(float(exact.mean()), abs=4 * error)


def swipe(dice):
    return [{"name": "Swipe", "dice": dice}]


@pytest.mark.parametrize(
    ("character", "monster", "d20", "bonus", "damage", "counter"),
    [
        pytest.param(
            hero(hp=8, items=()), dummy(hp=9), d(20), 0, d(8), d(6),
            id="a sword",
        ),
        pytest.param(
            hero(hp=6, items=(), skills={"melee": 4}), dummy(hp=8, armor=3, attacks=swipe("2d4-1")),
            d(20), 4, d(8) - 3, 2 @ d(4) - 1,
            id="a bonus against armor",
        ),
        pytest.param(
            hero("gunslinger/hunter", hp=5, items=()), dummy(hp=10, types=["animal"]),
            d(20).highest(2), 0, d(6), d(6),
            id="an Epic Roll",
        ),
        pytest.param(
            hero("sorcerex/icicle", hp=7, sp=40, items=(), skills={"aura": 2}),
            dummy(hp=12, armor=5, elements=["fire"]),
            d(20), 2, d(6) + 2, d(6),
            id="a piercing spell of the opposing element",
        ),
    ],
)  # fmt: skip
def test_a_duel_matches_its_exact_odds(character, monster, d20, bonus, damage, counter):
    exact = duel(character.hp, monster.hp, d20, bonus, damage, counter)
    hp, enemy_hp, rounds = (exact.marginals[place] for place in range(3))
    result = forecast(character, monster)
    assert_near(result.chance("win"), enemy_hp == 0)
    assert_near(result.chance("wipe"), hp == 0)
    assert_near(result.chance("knockout"), hp == 0)
    assert_near(result.mean("hp"), character.hp - hp)
    assert_near(result.mean("rounds"), rounds)
    if "sorcerex" in character.crystals:
        assert_near(result.mean("sp"), rounds)


def test_a_boss_with_two_forms_has_to_be_beaten_twice():
    """Any hit fells a form, and any counterattack fells the knight."""
    fatal = {"hp": 1, "attacks": swipe("50")}
    boss = dummy(**fatal, boss={"forms": [{"name": "Wrath", **fatal}]})
    success_then_any_hit = (d(20) >= 18) & (d(20) >= 10)
    assert_near(forecast(hero(items=()), boss).chance("win"), success_then_any_hit)


def test_a_mastermind_is_stopped_in_time_only_before_its_countdown_ends():
    boss = dummy(hp=1, attacks=[], boss={"kind": "mastermind", "countdown": 2})
    assert_near(forecast(hero(), boss).chance("in time"), d(20).highest(2) >= 10)


def test_the_margin_is_wilsons_interval():
    assert chance(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert chance(0, 100) == pytest.approx((0, 0, 0.0370), abs=1e-4)
