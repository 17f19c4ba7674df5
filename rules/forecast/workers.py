"""Plays forecasts in other processes, in short slices, so that no table waits for one."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache

from rules.engine.refusals import Refusal
from rules.forecast.fights import Matchup, Simulation
from rules.forecast.tally import Tally

PROCESSES = 2
MAX_WAITING = 3
"""The callers that may wait for the processes at once. Each holds one of a server's threads."""
SLICE_SECONDS = 0.25
PATIENCE_SECONDS = 30


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("Other forecasts are running. Try again in a moment.")


@lru_cache(maxsize=4)
def _simulation(matchup: bytes) -> Simulation:
    return Simulation(pickle.loads(matchup))


def _play(matchup: bytes, seed: int, numbers: range, seconds: float) -> Tally:
    """As many of these fights as there is time for, in order, and at least one."""
    simulation, total = _simulation(matchup), Counter[str]()
    deadline = time.monotonic() + seconds
    for number in numbers:
        total.update(simulation.tally(seed, number))
        if time.monotonic() > deadline:
            break
    return total


def _slice(pool: Executor, matchup: bytes, seed: int, fights: int, so_far: Tally) -> Tally:
    """Each process has its own share of the fights, and the tally notes how far it has got."""
    seconds = SLICE_SECONDS if so_far else SLICE_SECONDS / 3
    jobs = {
        f"share {share}": pool.submit(_play, matchup, seed, left, seconds)
        for share in range(PROCESSES)
        if (left := range(share, fights, PROCESSES)[so_far[f"share {share}"] :])
    }
    total = so_far.copy()
    for share, job in jobs.items():
        total.update(played := job.result())
        total[share] += played["fights"]
    return total


def _settle_in() -> None:
    """Yield the processor to the server, leave Ctrl+C to it, and never outlive it."""
    if sys.platform != "win32":
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Workers:
    """The processes start with the first forecast."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        self._seats = threading.BoundedSemaphore(MAX_WAITING)

    @contextmanager
    def _seat(self) -> Iterator[ProcessPoolExecutor]:
        with self._lock:
            context = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(PROCESSES, context, _settle_in)
        if not self._seats.acquire(blocking=False):
            raise Busy
        try:
            yield pool
        except BrokenProcessPool as error:
            self.close()
            raise Busy from error
        finally:
            self._seats.release()

    def advance(self, matchup: Matchup, seed: int, fights: int, so_far: Tally) -> Tally:
        """`so_far` and one more slice. Nothing is kept, so any server can play the next."""
        with self._seat() as pool:
            return _slice(pool, pickle.dumps(matchup), seed, fights, so_far)

    def play_all(self, matchup: Matchup, seed: int, fights: int) -> Tally:
        sent, total = pickle.dumps(matchup), Counter[str]()
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self._seat() as pool:
            while (done := total["fights"]) < fights:
                if time.monotonic() > deadline:
                    raise Refusal(f"Only {done:,} of these fights fit in the time. Ask for fewer.")
                total = _slice(pool, sent, seed, fights, total)
        return total

    def close(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown()


workers = Workers()
