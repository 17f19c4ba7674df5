"""Many people changing one character at the same moment, on a real server."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from benchmarks.world import seed

CHANGES = 50


@pytest.mark.parametrize(("database", "workers"), [("sqlite", 1), ("postgres", 2)])
def test_fifty_simultaneous_changes_add_up_exactly(request, database, workers):
    site = request.getfixturevalue(f"{database}_site")
    (world,) = seed(site, players=1, level=1)
    sheet, start = f"characters/{world.player.character}", Barrier(CHANGES)

    def gain(amount):
        api = world.api(world.gm if amount % 2 else world.player)
        change = {"action": "adjust", "pool": "bux", "by": amount}
        start.wait()
        first, retry = (api(f"{sheet}/actions", change, key=f"gain {amount}") for _ in range(2))
        assert first["event"]["id"] == retry["event"]["id"]
        return first["event"]["number"]

    with site.serving("--workers", workers), ThreadPoolExecutor(CHANGES) as crowd:
        before = world.api(world.player)(sheet)["bux"]
        numbers = sorted(crowd.map(gain, range(1, CHANGES + 1)))
        assert world.api(world.player)(sheet)["bux"] == before + 1275
    assert numbers == list(range(numbers[0], numbers[0] + CHANGES))
