"""A row is one request, with what must happen around it so that it can be made again."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Any, Literal
from urllib.parse import urlencode

from benchmarks.rows.blanks import fill
from benchmarks.timing import Call, Link
from benchmarks.world import API, Person, World

Step = Callable[[World], object]
Target = tuple[float, float] | None
"""The must and the goal, in floors."""
Who = Literal["player", "friend", "gm", "guest", "nobody"]

ANY_PAGE: Target = (12, 8)
MAIN_PAGE: Target = (6, 4)
TAP: Target = (4.5, 2.8)
BLOW: Target = (8, 5)
PDF: Target = (60, 25)


@dataclass(frozen=True)
class Row:
    method: str
    route: str
    """A URL's name, or "api:" and a pattern."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """The query or the body. `blanks.py` lists the $words that it can hold."""
    _: KW_ONLY
    name: str = ""
    who: Who = "player"
    aim: Target = ANY_PAGE
    at: Mapping[str, str] = field(default_factory=dict)
    """The parts of the path that the world does not supply."""
    query: str = ""
    origin: str = ""
    """The page that a write redraws: by default the sheet or, for the GM, the board."""
    upload: Callable[[World], tuple[str, bytes]] | None = None
    """A file's name and content."""
    plain: int = 0
    """For a form that is sent without htmx, the status of its success."""
    redraw: bool = False
    scene: Sequence[Step] = ()
    """Actions taken before the row, and undone after it."""
    given: Sequence[Step] = ()
    """Run untimed before each request, as `then` is after it."""
    then: Sequence[Step] = ()

    def __str__(self) -> str:
        return self.name or f"{self.method} {self.route}"

    def call(self, world: World) -> Call:
        for step in self.given:
            step(world)
        who, fields = self.person(world), fill(world, dict(self.fields))
        path = world.url(self.route.replace("api:", API), **fill(world, dict(self.at)))
        query = urlencode(fields) if self.method == "GET" else fill(world, self.query)
        path += query and f"?{query}"
        if self.method == "GET":
            return world.redraw(who, path) if self.redraw else world.get(who, path)
        origin = world.url(self.origin or ("campaign" if self.who == "gm" else "sheet"))
        call = replace(world.post(who, path, fields, origin), method=self.method)
        if self.plain:
            headers = {k: v for k, v in call.headers.items() if not k.startswith("HX-")}
            return replace(call, headers=headers, status=self.plain)
        return attach(call, fields, *self.upload(world)) if self.upload else call

    def person(self, world: World) -> Person:
        people = {"player": world.player, "friend": world.players[1], "gm": world.gm}
        return (people | {"guest": world.guest, "nobody": Person()})[self.who]

    def __call__(self, world: World) -> bytes:
        """Make the request, as a step of another row."""
        with closing(Link(world.port)) as link:
            return link.fetch(self.call(world))


get, post, delete = (partial(Row, method) for method in ("GET", "POST", "DELETE"))


def pages(routes: str, *, who: Who = "player", aim: Target = ANY_PAGE) -> Iterator[Row]:
    return (get(route, who=who, aim=aim) for route in routes.split())


def attach(call: Call, fields: Mapping[str, str], name: str, content: bytes) -> Call:
    """A file with no name is the whole body."""
    if not name:
        return replace(call, body=content)
    control = "picture" if name.endswith((".jpeg", ".png", ".webp", ".gif")) else "file"
    part = "--edge\r\nContent-Disposition: form-data; name="
    head = "".join(f'{part}"{key}"\r\n\r\n{value}\r\n' for key, value in fields.items())
    head += f'{part}"{control}"; filename="{name}"\r\n\r\n'
    headers = {**call.headers, "Content-Type": "multipart/form-data; boundary=edge"}
    return replace(call, headers=headers, body=head.encode() + content + b"\r\n--edge--\r\n")


def keep(word: str, row: Row, pattern: str = r'"id": ?"([^"]+)') -> Step:
    """Remember part of a row's answer as $word."""

    def step(world: World) -> None:
        world.arguments[word] = re.findall(pattern, row(world).decode())[0]

    return step


def once(step: Step) -> Step:
    """Only the first time for each world."""
    done: set[str] = set()

    def first_time(world: World) -> None:
        if world.campaign not in done:
            done.add(world.campaign)
            step(world)

    return first_time


def undo(world: World) -> None:
    world.undo(world.latest_event())
