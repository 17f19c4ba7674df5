"""Runs Schemathesis on the API of a throwaway site: no request may crash it, or hang."""

import argparse
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks import postgres
from benchmarks.site import Site
from benchmarks.world import World, seed

# Random ids would stop at the 404, so each kind of path gets a real one. Deleting does not, or
# the rest would have nothing to work on.
REAL_ID = """
[[operations]]
include-path-regex = "/{kind}/[{{][^/]*(?!.*/delete)(/|$)"
parameters = {{ "path.id" = "{id}", "path.{singular}_id" = "{id}" }}
"""


def configuration(world: World) -> str:
    fight = world.rule("start_fight", enemies=["dark-wolf"])["campaign"]["fight"]["id"]
    ids = {"character": world.player.character, "campaign": world.campaign, "fight": fight}
    return "".join(REAL_ID.format(kind=f"{k}s", singular=k, id=each) for k, each in ids.items())


def fuzz(site: Site, *options: str) -> subprocess.CompletedProcess[str]:
    site.variables["TERRAMACHINA_RATE_SCALE"] = "1000"
    (world,) = seed(site, players=2, level=3)
    with site.serving():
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
    options, for_schemathesis = parser.parse_known_args()
    with ExitStack() as stack:
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        if options.postgres:
            site.database_url = stack.enter_context(postgres.running()).new_database()
        done = fuzz(site, *for_schemathesis)
        print(done.stdout, site.log.read_text())
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()
