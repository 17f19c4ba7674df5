from collections import Counter
from contextlib import ExitStack

import pytest

from rules.engine.refusals import Refusal
from rules.forecast import workers as module
from rules.forecast.fights import Matchup, Simulation
from rules.forecast.workers import MAX_WAITING, Busy, workers
from tests.heroes import Table, hero

MATCHUP = Matchup.of(Table(hero("knight/*"), hero("sorcerex/*")).game, ["dark-wolf", "cave-troll"])


def test_a_seed_gives_the_same_forecast_however_the_work_is_shared(monkeypatch):
    here = Counter()
    for number in reversed(range(15)):
        here.update(Simulation(MATCHUP).tally(3, number))
    whole = workers.play_all(MATCHUP, 3, 15)
    assert {name: whole[name] for name in here} == here
    assert workers.play_all(MATCHUP, 4, 15) != whole

    monkeypatch.setattr(module, "SLICE_SECONDS", -1)
    sliced = Counter()
    for played in (2, 4, 6, 8, 10, 12, 14, 15):
        sliced = workers.advance(MATCHUP, 3, 15, sliced)
        assert sliced["fights"] == played
    assert sliced == whole


def test_only_a_few_callers_may_wait():
    with ExitStack() as waiting:
        for _ in range(MAX_WAITING):
            waiting.enter_context(workers._seat())
        with pytest.raises(Busy):
            workers.play_all(MATCHUP, 1, 1)
    assert workers.play_all(MATCHUP, 1, 1)["fights"] == 1


def test_a_forecast_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(module, "PATIENCE_SECONDS", -1)
    with pytest.raises(Refusal, match="Ask for fewer"):
        workers.play_all(MATCHUP, 1, 10)


def test_the_processes_are_replaced_if_one_dies():
    workers.play_all(MATCHUP, 1, 2)
    for process in list(workers._pool._processes.values()):
        process.kill()
        process.join()
    with pytest.raises(Busy):
        workers.play_all(MATCHUP, 1, 2)
    assert workers.play_all(MATCHUP, 1, 2)["fights"] == 2
