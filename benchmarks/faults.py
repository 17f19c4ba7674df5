"""Breaks a server in the middle of writes, then checks that each write happened exactly once."""

import argparse
import http.client
import random
import resource
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from benchmarks import postgres
from benchmarks.site import Refused, Site
from benchmarks.timing import print_table
from benchmarks.world import Person, World, seed

PAY = {"action": "adjust", "pool": "bux", "by": 1}
DATABASE_AWAY, DISK_FULL = 503, 507


class Ledger:
    """Pays the players one bux at a time, and remembers what the server said to each payment."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.expected = self.total()
        self.unchecked: dict[str, tuple[Person, str | None]] = {}
        self.acknowledged = self.interrupted = 0

    def total(self) -> int:
        api = self.world.api(self.world.gm)
        return sum(api(f"characters/{each.character}")["bux"] for each in self.world.players)

    def send(self, who: Person, key: str) -> str:
        path = f"characters/{who.character}/actions"
        return str(self.world.api(who)(path, PAY, key)["event"]["id"])

    def pay(self, who: Person) -> None:
        key = uuid.uuid4().hex
        self.unchecked[key] = (who, None)
        self.unchecked[key] = (who, self.send(who, key))

    @contextmanager
    def paying(self, pause: float = 0) -> Iterator[None]:
        """Every player pays repeatedly, from a random moment before the block until its end."""
        done = threading.Event()

        def keep_paying(who: Person) -> None:
            while not done.wait(pause):
                try:
                    self.pay(who)
                except (OSError, http.client.HTTPException, Refused) as error:
                    if isinstance(error, Refused) and error.status != DATABASE_AWAY:
                        raise
                    done.wait(0.1)

        with ThreadPoolExecutor(len(self.world.players)) as pool:
            payers = [pool.submit(keep_paying, who) for who in self.world.players]
            try:
                time.sleep(random.uniform(0.2, 0.5))
                yield
            finally:
                done.set()
        for payer in payers:
            payer.result()

    def audit(self) -> None:
        """Send every payment again, under its key.

        A lost one would get a new event. One stored without its event would count twice, and an
        event without its payment not at all.
        """
        for key, (who, event) in self.unchecked.items():
            again = self.send(who, key)
            assert event in (None, again), "an acknowledged action was lost"
            self.acknowledged += event is not None
            self.interrupted += event is None
        self.expected += len(self.unchecked)
        self.unchecked.clear()
        assert self.total() == self.expected, "an action was half applied"


def small_party(site: Site) -> World:
    return seed(site, players=3, level=1)[0]


def kill(site: Site, rounds: int) -> Ledger:
    world, ledger = small_party(site), None
    for remaining in reversed(range(rounds + 1)):
        with site.serving() as server:
            ledger = ledger or Ledger(world)
            ledger.audit()
            if remaining:
                with ledger.paying():
                    server.kill()
    assert ledger
    return ledger


def restart_database(site: Site, cluster: postgres.Cluster, rounds: int) -> Ledger:
    """Politely and by a crash, in turn, under two workers."""
    world = small_party(site)
    with site.serving("--workers", 2):
        ledger = Ledger(world)
        for number in range(rounds):
            with ledger.paying(pause=0.03):
                cluster.control("restart", "immediate" if number % 2 else "fast")
            ledger.audit()
    return ledger


def fill_disk(site: Site, rounds: int) -> Ledger:
    """The system's limit on file sizes stands in for the disk, since it needs no privileges."""
    world = small_party(site)
    with site.serving() as server:
        ledger = Ledger(world)
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        for _ in range(rounds):
            room = random.randint(100_000, 400_000)
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
            try:
                for _ in range(1000):
                    ledger.pay(world.player)
            except Refused as refusal:
                assert refusal.status == DISK_FULL and "disk is full" in str(refusal), refusal
            else:
                raise AssertionError("the disk never filled")
            assert ledger.total() == ledger.expected + len(ledger.unchecked) - 1
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
            ledger.audit()
    return ledger


def stop(site: Site, streams: int, *options: object) -> float:
    """The seconds that a clean stop takes with that many streams open."""
    world = small_party(site)
    with site.serving(*options) as server, ExitStack() as pages:
        for _ in range(streams):
            pages.enter_context(closing(world.follow(world.gm))).next()
        start = time.monotonic()
        server.terminate()
        server.wait(30)
        return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=10, help="of the other faults")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, postgres.running() as cluster:
        sqlite = Site(Path(folder, "sqlite"))
        shared = Site(Path(folder, "postgres"), cluster.new_database())
        kills, rounds = options.kills, options.rounds
        ledgers = {
            f"SIGKILL × {kills}, SQLite": kill(sqlite, kills),
            f"SIGKILL × {rounds}, PostgreSQL": kill(shared, rounds),
            f"PostgreSQL restarted × {rounds}": restart_database(shared, cluster, rounds),
            f"Full disk × {rounds}, SQLite": fill_disk(sqlite, rounds),
        }
        print_table(
            ["Fault", "Acknowledged, all kept", "Unanswered or refused, none half applied"],
            [(name, each.acknowledged, each.interrupted) for name, each in ledgers.items()],
        )
        print_table(
            ["Clean stop with 100 streams open", "Seconds"],
            [
                ("SQLite", stop(sqlite, 100)),
                ("PostgreSQL, two workers", stop(shared, 100, "--workers", 2)),
            ],
        )


if __name__ == "__main__":
    main()
