"""Times every page, action, API call and command over HTTP, and prints the worst first."""

import argparse
import random
import re
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks import browser, extras, floor, postgres
from benchmarks.homebrew import HOMEBREW_ROWS
from benchmarks.preparing import PREPARING_ROWS, STOCKED_ROWS
from benchmarks.rows import GROWING_ROWS, ROWS, Row, page
from benchmarks.site import Refused, Site
from benchmarks.timing import Link, print_table
from benchmarks.world import World, seed

WARM_UP = 3
SLOW_MS = 100
"""A row slower than this needs only a few samples."""
LONG_LOG_RATIO = 1.2


@dataclass
class Result:
    row: Row
    floor: float
    """Taken just before the row, since a machine's speed drifts."""
    milliseconds: list[float]
    """For the new characters, the veterans, and the veterans with a long log."""

    @property
    def strain(self) -> float:
        return self.milliseconds[1] / self.floor / self.row.aim[0] if self.row.aim else 0

    @property
    def cells(self) -> list[object]:
        new, party, long_log = (each / self.floor for each in self.milliseconds)
        must, goal = self.row.aim or ("", "")
        verdict = ""
        if aim := self.row.aim:
            verdict = "goal" if party <= aim[1] else "must" if party <= aim[0] else "**missed**"
        bold = "**" * (long_log > party * LONG_LOG_RATIO)
        ratio = f"{bold}{long_log / party:.2f}{bold}"
        return [self.row.name, party, str(must), str(goal), verdict, new, ratio]


def measure(row: Row, worlds: Sequence[World], samples: int, gzip: bool) -> list[float]:
    """The worlds take turns, so that a busy moment on the machine slows them alike."""
    times: list[list[float]] = [[] for _ in worlds]
    with ExitStack() as stack:
        link = stack.enter_context(closing(Link(worlds[0].port)))
        for world in worlds:
            for step in row.scene:
                stack.callback(world.undo, step(world)["event"]["id"])
        for sample in range(WARM_UP + samples):
            for world, taken in zip(worlds, times, strict=True):
                call = row.call(world)
                if gzip:
                    call = replace(call, headers={**call.headers, "Accept-Encoding": "gzip"})
                taken.append(link.time(call))
                if row.undone:
                    world.undo(world.latest_event())
            if sample > WARM_UP + 1 and min(times[-1]) > SLOW_MS:
                break
    return [statistics.median(each[WARM_UP:]) for each in times]


def plain_pages(world: World) -> Iterator[Row]:
    for route in sorted(world.routes.keys() - {row.route for row in (*ROWS, *PREPARING_ROWS)}):
        for gm in (False, True):
            row = page(f"GET {route}", route, gm=gm)
            with suppress(KeyError, Refused), closing(Link(world.port)) as link:
                response = link.begin(row.call(world))
                is_file = "attachment" in response.getheader("Content-Disposition", "")
                is_file = response.read().startswith(b"%PDF") or is_file or route.endswith("/file")
                yield replace(row, aim=None) if is_file else row
                break


def run(site: Site, options: argparse.Namespace) -> None:
    worlds = [
        *seed(site, seed=options.seed, players=2, level=1),
        *seed(site, seed=options.seed, events=100),
        *seed(site, seed=options.seed, events=options.events),
    ]
    with site.serving(), floor.meter(site.folder) as measure_floor:
        rows = [*ROWS, *PREPARING_ROWS, *plain_pages(worlds[0]), *GROWING_ROWS]
        rows += [*HOMEBREW_ROWS, *STOCKED_ROWS]
        chosen = [row for row in rows if re.search(options.only, row.name)]
        floors, results, refusals = [], [], []
        for row in chosen:
            floors.append(measure_floor())
            try:
                times = measure(row, worlds, options.samples, options.gzip)
                results.append(Result(row, floors[-1], times))
            except Refused as refusal:
                refusals.append(f"{row.name} was refused: {refusal}")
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
        if not options.only:
            browser.report(worlds[1])
            extras.report(site, worlds[1], measure_floor())
            untimed = sorted(worlds[0].routes.keys() - {row.route for row in rows})
            print("\nRoutes not timed:", ", ".join(untimed))
    if refusals:
        raise SystemExit("\n".join(refusals))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="rows whose name matches")
    parser.add_argument("--samples", type=int, default=21)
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
