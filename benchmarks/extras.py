"""What is not one request: a live update, the disk's share of a write, and the commands."""

import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from benchmarks.rows import ROLL
from benchmarks.site import Site
from benchmarks.timing import Link, p95, print_table, since
from benchmarks.world import World

UPDATES = 100


def live_update(world: World) -> float:
    """From a player's tap until the GM's page has heard of it and fetched its redraw."""
    times = []
    with (
        closing(Link(world.port)) as phone,
        closing(Link(world.port)) as laptop,
        closing(world.follow(world.gm)) as stream,
        ThreadPoolExecutor(1) as thumb,
    ):
        stream.next()
        for _ in range(UPDATES):
            roll = world.post(world.player, world.url("act"), ROLL, world.url("sheet"))
            start = time.perf_counter()
            tap = thumb.submit(phone.fetch, roll)
            stream.next()
            laptop.fetch(world.redraw(world.gm, world.url("campaign")))
            times.append(since(start))
            tap.result()
    return p95(times)


def durable_write(site: Site) -> float:
    times = []
    with (site.folder / "flushed").open("wb", buffering=0) as file:
        for _ in range(100):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(since(start))
    return statistics.median(times)


def command(site: Site, *arguments: object, typed: str = "") -> float:
    start = time.perf_counter()
    site.run(*arguments, typed=typed)
    return since(start)


def start_up(site: Site) -> float:
    start = time.perf_counter()
    with site.serving():
        return since(start)


def report(site: Site, world: World, unit: float) -> None:
    backup = site.folder / "backup.zip"
    spare = Site(site.folder / "spare")
    times = {
        "an action reaches another page, p95 (must 100, goal 50)": live_update(world),
        "the disk's share of any write (one flush)": durable_write(site),
        "`serve`, the first time": start_up(spare),
        "`serve`, again": start_up(spare),
        "`demo`": command(spare, "demo"),
        "`token`": command(site, "token", "Bot", "--create"),
        "`password`": command(site, "password", "Bot", typed="a long way round"),
        "`backup`, with the long log": command(site, "backup", backup),
        "`restore`, with the long log": command(spare, "restore", backup),
    }
    print_table(["Work", "Floors", "ms"], [(name, ms / unit, ms) for name, ms in times.items()])
