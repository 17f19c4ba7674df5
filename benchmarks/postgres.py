"""A PostgreSQL server of our own in a temporary folder, which can be restarted at will.

`python -m benchmarks.postgres COMMAND…` runs a command with DATABASE_URL naming such a server.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg

from benchmarks.site import free_port

MISSING = "needs PostgreSQL: install it (apt install postgresql), or put its initdb on PATH"


def programs() -> Path | None:
    if initdb := shutil.which("initdb"):
        return Path(initdb).parent
    return max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)  # Debian's place.


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = free_port()
        self.owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
        if self.owner:
            shutil.chown(folder, self.owner)
        self._run(
            "initdb", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-locale", "-N"
        )

    def control(self, verb: str, mode: str = "fast") -> None:
        """Start, stop or restart. The mode "immediate" is a crash."""
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", verb, "--wait", "--log=log", f"--mode={mode}", "-o", options)

    def new_database(self) -> str:
        server, name = f"postgres://test@127.0.0.1:{self.port}", f"site_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        if not (folder := programs()):
            raise SystemExit(f"This {MISSING}.")
        subprocess.run(
            [str(folder / program), "--pgdata=data", *arguments],
            cwd=self.folder,
            user=self.owner,
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def running() -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        cluster = Cluster(Path(folder))
        cluster.control("start")
        try:
            yield cluster
        finally:
            cluster.control("stop", "immediate")


if __name__ == "__main__":
    with running() as own:
        variables = os.environ | {"DATABASE_URL": own.new_database()}
        sys.exit(subprocess.run(sys.argv[1:], env=variables).returncode)
