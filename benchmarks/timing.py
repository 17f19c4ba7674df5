"""Timed requests, live streams, and tables of results."""

import http.client
import statistics
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from benchmarks.site import Refused


@dataclass(frozen=True)
class Call:
    path: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes | None = None
    method: str = "GET"
    status: int = 0
    """The only one that is a success, if not any below 300."""


class Link(http.client.HTTPConnection):
    """One connection, kept alive as a browser keeps it."""

    def __init__(self, port: int) -> None:
        super().__init__("127.0.0.1", port, timeout=60)

    def begin(self, call: Call) -> http.client.HTTPResponse:
        self.request(call.method, call.path, call.body, dict(call.headers))
        response = self.getresponse()
        # A refusal is quick, and would flatter the figures.
        failed = response.status != call.status if call.status else response.status >= 300
        if failed or "/login/?next=" in response.getheader("Location", ""):
            raise Refused(response.status, response.read())
        return response

    def fetch(self, call: Call) -> bytes:
        return self.begin(call).read()

    def time(self, call: Call) -> float:
        """Milliseconds until the last byte of the answer."""
        start = time.perf_counter()
        self.fetch(call)
        return since(start)


class Stream:
    """A campaign's live stream."""

    def __init__(self, port: int, call: Call) -> None:
        self.link = Link(port)
        self.response = self.link.begin(call)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """The kind and the data of each event."""
        event: dict[str, str] = {}
        while line := self.response.readline().decode():
            if line.strip():
                name, _, value = line.strip().partition(": ")
                event[name] = value
            else:
                yield event.pop("event", "message"), event["data"]

    def next(self, kind: str = "message") -> str | None:
        """The data of the next event of that kind, or None if the stream ends first."""
        return next((data for each, data in self if each == kind), None)

    def close(self) -> None:
        self.response.close()
        self.link.close()


def since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def p95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, ready for docs/performance.md."""
    print()
    for row in chain([heads, ["---"] * len(heads)], rows):
        cells = (f"{cell:,.1f}" if isinstance(cell, float) else cell for cell in row)
        print("|", " | ".join(map(str, cells)), "|", flush=True)
