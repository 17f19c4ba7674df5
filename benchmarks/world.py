"""A seeded campaign, as seen from outside the server."""

import json
import re
import uuid
from typing import Any
from urllib.parse import urlencode

from pydantic import BaseModel

from benchmarks.site import Api, Site
from benchmarks.timing import Call, Stream

SPELL = "dirt-clod"
"""The first player is a Sorcerex who knows this."""
FOES = ("dark-wolf", "cave-troll", "baterina", "magmus")
"""Those of every encounter."""
API = "/api/v1/"
CSRF = "b" * 32
PARAMETER = re.compile(r"([\w-]*)/<(?:\w+:)?(\w+)>")


class Person(BaseModel):
    id: str = ""
    session: str = ""
    token: str = ""
    character: str = ""

    @property
    def headers(self) -> dict[str, str]:
        return {"Cookie": f"sessionid={self.session}; csrftoken={CSRF}"}


class World(BaseModel):
    campaign: str
    gm: Person
    players: list[Person]
    routes: dict[str, str]
    """Every URL pattern, by its name."""
    arguments: dict[str, str]
    """What to put in a pattern, by the name of its parameter or of the step before it."""
    guest: Person = Person()
    port: int = 0

    @property
    def player(self) -> Person:
        return self.players[0]

    def api(self, who: Person) -> Api:
        return Api(self.port, who.token)

    def do(self, action: str, **fields: Any) -> Any:
        """Act as the first player, through the API."""
        path = f"characters/{self.player.character}/actions"
        return self.api(self.player)(path, {"action": action, **fields})

    def rule(self, action: str, **fields: Any) -> Any:
        """Act as the GM, through the API."""
        return self.api(self.gm)(f"campaigns/{self.campaign}/actions", {"action": action, **fields})

    def stir(self) -> None:
        """Change every page's state, so that no cached one is timed."""
        self.do("adjust", pool="bux", by=1)

    def table(self) -> Any:
        return self.api(self.gm)(f"campaigns/{self.campaign}")

    def latest_event(self) -> str:
        return str(self.api(self.gm)(f"campaigns/{self.campaign}/events")[0]["id"])

    def undo(self, event: str) -> None:
        self.api(self.gm)(f"events/{event}/undo", {})

    def url(self, name: str, /, **arguments: str) -> str:
        """Raises KeyError if the route needs something that this world lacks."""
        known = self.arguments | arguments
        return PARAMETER.sub(
            lambda at: f"{at[1]}/{known.get(at[2]) or known[at[1]]}", self.routes[name]
        )

    def get(self, who: Person, path: str) -> Call:
        return Call(path, self.api(who).headers if path.startswith(API) else who.headers)

    def post(self, who: Person, path: str, fields: dict[str, Any], page: str = "") -> Call:
        """A write as the API's callers send it, or as `page` does, to be answered with a redraw."""
        key = {"Idempotency-Key": uuid.uuid4().hex}
        if path.startswith(API):
            return Call(path, self.api(who).headers | key, json.dumps(fields).encode(), "POST")
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "HX-Current-URL": f"http://127.0.0.1:{self.port}{page}",
            "X-CSRFToken": CSRF,
        }
        body = urlencode(fields, doseq=True).encode()
        return Call(path, who.headers | headers | key, body, "POST")

    def redraw(self, who: Person, page: str, shown: str = "") -> Call:
        """What a live page asks for when it hears of an event."""
        return Call(page, who.headers | {"HX-Request": "true", "Redraw": "true", "Shown": shown})

    def follow(self, who: Person, port: int = 0) -> Stream:
        return Stream(port or self.port, Call(f"/live/{self.campaign}/", who.headers))


def seed(site: Site, *, tables: int = 1, **options: int) -> list[World]:
    """Add campaigns to a site. The options are those of `seeding.make_world`."""
    program = f"from benchmarks import seeding; seeding.print_worlds({tables}, **{options!r})"
    lines = site.run("shell", "--no-imports", "--command", program).splitlines()
    return [World(**json.loads(line) | {"port": site.port}) for line in lines]
