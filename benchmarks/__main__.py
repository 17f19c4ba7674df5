"""Times every page, action, API call and command over HTTP, and prints the worst first."""

import argparse
import random
import re
import statistics
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks import browser, extras, floor, postgres
from benchmarks.rows import ROWS
from benchmarks.rows.row import Row
from benchmarks.site import Refused, Site
from benchmarks.timing import Link, print_table
from benchmarks.world import World, seed

FEWEST, FEWEST_SLOW = 9, 3
"""Samples, however long they take."""
SLOW_MS = 100
LONG_LOG_RATIO = 1.2


@dataclass
class Result:
    row: Row
    floor: float
    """Taken just before the row, since a machine's speed drifts."""
    milliseconds: list[float]
    """For the veterans and, if the row has a target, new characters and a long log."""

    @property
    def strain(self) -> float:
        return self.milliseconds[0] / self.floor / self.row.aim[0] if self.row.aim else 0

    @property
    def cells(self) -> list[object]:
        party, *others = (each / self.floor for each in self.milliseconds)
        if not self.row.aim:
            return [str(self.row), party, *[""] * 5]
        (must, goal), (new, long_log) = self.row.aim, others
        verdict = "goal" if party <= goal else "must" if party <= must else "**missed**"
        bold = "**" * (long_log > party * LONG_LOG_RATIO)
        ratio = f"{bold}{long_log / party:.2f}{bold}"
        return [str(self.row), party, str(must), str(goal), verdict, new, ratio]


def measure(row: Row, worlds: Sequence[World], options: argparse.Namespace) -> list[float]:
    """The worlds take turns, so that a busy moment on the machine slows them alike."""
    times: list[list[float]] = [[] for _ in worlds]
    with ExitStack() as stack:
        link = stack.enter_context(closing(Link(worlds[0].port)))
        for world in worlds:
            for step in row.scene:
                step(world)
                stack.callback(world.undo, world.latest_event())
        end = time.monotonic() + options.seconds
        for sample in range(options.samples + 1):  # The first only warms up.
            for world, taken in zip(worlds, times, strict=True):
                if row.method == "GET":
                    world.stir()
                call = row.call(world)
                if options.gzip:
                    call = replace(call, headers={**call.headers, "Accept-Encoding": "gzip"})
                taken.append(link.time(call))
                for step in row.then:
                    step(world)
            enough = FEWEST_SLOW if min(times[-1]) > SLOW_MS else FEWEST
            if sample >= enough and time.monotonic() > end:
                break
    return [statistics.median(each[1:]) for each in times]


def run(site: Site, options: argparse.Namespace) -> None:
    worlds = [
        *seed(site, seed=options.seed, events=100),
        *seed(site, seed=options.seed, players=2, level=1),
        *seed(site, seed=options.seed, events=options.events),
    ]
    with site.serving(), floor.meter(site.folder) as measure_floor:
        floors, results, refusals = [], [], []
        if not options.only:  # Before the rows add to the party's sheets and end its links.
            browser.report(worlds[0])
            extras.report(site, worlds[0], measure_floor())
        for row in (each for each in ROWS if re.search(options.only, str(each))):
            floors.append(measure_floor())
            try:
                times = measure(row, worlds if row.aim else worlds[:1], options)
                results.append(Result(row, floors[-1], times))
            except (Refused, LookupError, StopIteration) as refusal:
                refusals.append(f"{row} could not be timed: {refusal!r}")
        unit = statistics.median(floors)
        print(
            f"Seed {options.seed}. A floor is {unit:.2f} ms ({min(floors):.2f}–{max(floors):.2f})."
        )
        print_table(
            [
                "Work",
                "Floors",
                "Must",
                "Goal",
                "Met",
                "Level 1",
                f"{options.events:,} events ÷ 100",
            ],
            [each.cells for each in sorted(results, key=lambda each: -each.strain)],
        )
    if refusals:
        raise SystemExit("\n".join(refusals))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="rows whose name matches")
    parser.add_argument("--samples", type=int, default=21, help="the most for a row")
    parser.add_argument("--seconds", type=float, default=1, help="after which a row may stop")
    parser.add_argument("--events", type=int, default=100_000, help="in the long log")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--gzip", action="store_true", help="ask for compressed answers")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        # Rates are still counted, as they would be. A daily backup would disturb the first rows.
        site.variables = {"TERRAMACHINA_RATE_SCALE": "1000", "TERRAMACHINA_BACKUPS": "0"}
        if options.postgres:
            site.database_url = stack.enter_context(postgres.running()).new_database()
        run(site, options)


if __name__ == "__main__":
    main()
