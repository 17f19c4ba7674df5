"""Sends a throwaway site damaged files, then Schemathesis: nothing may crash it, or hang."""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks import postgres
from benchmarks.fuzz_files import fuzz_files
from benchmarks.rows.blanks import fill
from benchmarks.rows.table import WRITE
from benchmarks.site import Site
from benchmarks.timing import print_table
from benchmarks.world import World, seed

FATES = ("taken", "refused", "crashed")
# Random ids would stop at the 404, so each kind of path gets a real one. Deleting and leaving
# do not, or the rest would have nothing to work on.
REAL_ID = """
[[operations]]
include-path-regex = "/{kind}/[{{][^/]*(?!.*/(delete|leave))(/|$)"
[operations.parameters]
"path.id" = "{id}"
"path.{singular}_id" = "{id}"
"path.handout_id" = "{handout}"
"path.user_id" = "{member}"
"""


def configuration(world: World) -> str:
    fight = world.rule("start_fight", enemies=["dark-wolf"])["campaign"]["fight"]["id"]
    ids = {"character": world.player.character, "campaign": world.campaign, "fight": fight}
    WRITE(world)
    inner = {"handout": fill(world, "$handout"), "member": world.players[1].id}
    return "".join(
        REAL_ID.format(kind=f"{kind}s", singular=kind, id=each, **inner)
        for kind, each in ids.items()
    )


def damage_files(site: Site, rounds: int, seed: int) -> dict[str, Counter[str]]:
    with serving(site) as world:
        return fuzz_files(world, rounds, seed)


@contextmanager
def serving(site: Site) -> Iterator[World]:
    site.variables |= {"TERRAMACHINA_RATE_SCALE": "1000", "TERRAMACHINA_QUOTA_SCALE": "100"}
    (world,) = seed(site, players=2, level=3)
    with site.serving():
        yield world


def fuzz(site: Site, *options: str) -> subprocess.CompletedProcess[str]:
    with serving(site) as world:
        (site.folder / "schemathesis.toml").write_text(configuration(world))
        return subprocess.run(
            [
                str(Path(sys.executable).with_name("schemathesis")),
                *("run", f"http://127.0.0.1:{site.port}/api/v1/openapi.json"),
                f"--header=Authorization: Bearer {world.gm.token}",
                *("--checks=not_a_server_error", "--request-timeout=60", "--warnings=off"),
                *("--suppress-health-check=all", "--continue-on-failure", *options),
            ],
            cwd=site.folder,
            stdout=subprocess.PIPE,
            text=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--files", type=int, default=200, help="damaged copies of each file")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options, for_schemathesis = parser.parse_known_args()
    with ExitStack() as stack:
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        if options.postgres:
            site.database_url = stack.enter_context(postgres.running()).new_database()
        fates = damage_files(site, options.files, options.seed)
        print_table(
            [f"Damaged, with seed {options.seed}", *FATES],
            [(name, *(each[fate] for fate in FATES)) for name, each in fates.items()],
        )
        done = fuzz(site, f"--seed={options.seed}", *for_schemathesis)
        print(done.stdout, site.log.read_text())
    sys.exit(done.returncode or any(each["crashed"] for each in fates.values()))


if __name__ == "__main__":
    main()
