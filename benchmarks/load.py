"""Plays more and more tables at once on loopback, until live updates no longer keep up."""

import argparse
import csv
import math
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks import floor, postgres
from benchmarks.rows import ROLL
from benchmarks.site import ROOT, Site
from benchmarks.timing import Link, print_table
from benchmarks.world import World, seed

LIVE_FLOORS = 100
MEGABYTES = 300
TABLES_A_SECOND = 5
SCENES = {"mixed": ["Exploring", "Fighting"], "exploring": ["Exploring"], "fighting": ["Fighting"]}
"""The kinds of table in locustfile.py that each scene seats, in equal numbers."""
MOST_TABLES, MOST_SECONDS = 1000, 600


def warm_up(world: World) -> None:
    """Each worker compiles a template on first use. New connections reach them all."""
    for _ in range(20):
        sheet = world.url("sheet")
        with closing(Link(world.port)) as link:
            link.fetch(world.post(world.player, world.url("act"), ROLL, sheet))
            link.fetch(world.redraw(world.gm, world.url("campaign")))


def play(site: Site, kinds: list[str], tables: int, seconds: int) -> dict[str, dict[str, str]]:
    """Locust's figures, by name, from after every table has sat down."""
    subprocess.run(
        [
            *(sys.executable, "-m", "locust", "--locustfile=benchmarks/locustfile.py"),
            *("--headless", "--reset-stats", "--only-summary", "--loglevel=ERROR"),
            "--exit-code-on-error=0",
            f"--host=http://127.0.0.1:{site.port}",
            f"--users={tables}",
            f"--spawn-rate={TABLES_A_SECOND}",
            f"--run-time={seconds + tables // TABLES_A_SECOND}",
            f"--csv={site.folder / 'locust'}",
            *kinds,
        ],
        cwd=ROOT,
        env=os.environ | {"WORLDS": str(site.folder / "worlds")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=True,
    )
    with (site.folder / "locust_stats.csv").open() as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


def crashes(site: Site) -> int:
    """Tables that failed in a way that was not a request, such as by never sitting down."""
    with (site.folder / "locust_exceptions.csv").open() as file:
        return sum(int(row["Count"]) for row in csv.DictReader(file))


def climb(
    name: str, site: Site, workers: int, scene: str, steps: list[int], seconds: int
) -> Iterator[list[object]]:
    seated = 0
    for tables in steps:
        worlds = seed(site, tables=tables - seated, seed=seated, events=20)
        seated = tables
        with (site.folder / "worlds").open("a") as file:
            file.writelines(f"{world.model_dump_json()}\n" for world in worlds)
        with tempfile.TemporaryDirectory() as folder, floor.meter(Path(folder)) as measure_floor:
            unit = measure_floor()
        with site.serving("--workers", workers) as server:
            warm_up(worlds[0])
            figures = play(site, SCENES[scene], tables, seconds)
            parent = psutil.Process(server.pid)
            memory = max(each.memory_info().rss for each in [parent, *parent.children()]) / 2**20
        errors = int(figures["Aggregated"]["Failure Count"]) + crashes(site)
        shown = float(figures["shown"]["95%"]) / unit if "shown" in figures else math.inf
        holds = not errors and shown <= LIVE_FLOORS and memory <= MEGABYTES
        actions = figures.get("action", {}).get("Request Count", 0)
        yield [
            name,
            tables,
            actions,
            errors,
            f"{unit:.2f}",
            shown,
            round(memory),
            "yes" if holds else "no",
        ]
        if not holds:
            return


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[25, 50, 100, 200, 300, 500])
    parser.add_argument("--seconds", type=int, default=60, help="at each number of tables")
    parser.add_argument("--only", choices=["sqlite", "postgres"])
    parser.add_argument("--scene", choices=SCENES, default="mixed")
    options = parser.parse_args()
    steps, seconds = sorted(set(options.tables)), options.seconds
    if not (0 < steps[0] <= steps[-1] <= MOST_TABLES and 15 <= seconds <= MOST_SECONDS):
        parser.error(f"play 1 to {MOST_TABLES} tables, for 15 to {MOST_SECONDS} seconds")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2**16), most_files))

    def rows() -> Iterator[list[object]]:
        quiet = {"TERRAMACHINA_BACKUPS": "0"}
        with tempfile.TemporaryDirectory() as folder:
            if options.only != "postgres":
                site = Site(Path(folder, "a"), "", quiet)
                yield from climb("SQLite", site, 1, options.scene, steps, seconds)
            if options.only != "sqlite":
                with postgres.running() as cluster:
                    site = Site(Path(folder, "b"), cluster.new_database(), quiet)
                    yield from climb(
                        "PostgreSQL, 2 workers", site, 2, options.scene, steps, seconds
                    )

    heads = [
        "Database",
        "Tables",
        "Actions",
        "Errors",
        "Floor, ms",
        "Shown, p95 in floors",
        "MB",
        "Holds",
    ]
    print_table(heads, rows())


if __name__ == "__main__":
    main()
