"""Tables in play: seven open pages, and an action every ten seconds. `benchmarks.load` runs it."""

import json
import os
import random
import re
import time
from collections.abc import Iterator
from pathlib import Path

import gevent
from locust import FastHttpUser, constant, task

from benchmarks.timing import Call, Stream, since
from benchmarks.world import Person, World

PACE_SECONDS = 10
UNDO = re.compile(r"/events/[\w-]+/undo/")

worlds = map(World.model_validate_json, Path(os.environ["WORLDS"]).read_text().splitlines())


class Table(FastHttpUser):
    abstract = True
    # Not constant_pacing: it counts from spawning, which would bring the tables back into step.
    wait_time = constant(PACE_SECONDS)
    tab: str
    """The route of the page that the players have open."""

    def on_start(self) -> None:
        self.world = world = next(worlds)
        self.set_scene()
        self.actor, self.acted, self.moves = world.gm, 0.0, self.script()
        pages = [(world.gm, world.url("campaign"))]
        pages += [(each, self.page_of(each)) for each in world.players]
        for who, page in pages:
            self.send("open", world.get(who, page))
        self.pages = [gevent.spawn(self.watch, who, page, world.follow(who)) for who, page in pages]
        gevent.sleep(random.uniform(0.5, PACE_SECONDS))  # Tables do not play in step.

    def on_stop(self) -> None:
        gevent.killall(self.pages)

    def set_scene(self) -> None:
        if self.world.table()["fight"]:
            self.world.rule("end_fight", confirm=True)

    def script(self) -> Iterator[str]:
        """Takes one action a step, and yields its answer."""
        raise NotImplementedError

    @task
    def play(self) -> None:
        next(self.moves)

    def page_of(self, who: Person) -> str:
        return self.world.url(self.tab, character_id=who.character)

    def act(self, who: Person, path: str = "", **fields: object) -> str:
        path = path or self.world.url("act", character_id=who.character)
        self.actor, self.acted = who, time.perf_counter()
        return self.send("action", self.world.post(who, path, fields, self.page_of(who)))

    def watch(self, who: Person, page: str, stream: Stream) -> None:
        """Does what static/js/live.js does. A tap that needs no redraw is too quick to count."""
        takes_taps = self.tab == "sheet" and who is not self.world.gm
        try:
            shown = int(stream.next() or "")
            for kind, data in stream:
                if kind == "tap" and takes_taps and json.loads(data)["number"] == shown + 1:
                    shown += 1
                elif kind == "message" and int(data) > shown:
                    if who is not self.actor:  # An action's answer redraws the actor's own page.
                        self.send("redraw", self.world.redraw(who, page, str(shown)))
                        self.record("shown", since(self.acted))
                    shown = int(data)
            raise ConnectionError("the stream ended")
        except OSError as error:
            self.record("stream", 0, error)

    def send(self, name: str, call: Call) -> str:
        headers = {**call.headers, "Accept-Encoding": "gzip"}
        answer = self.client.request(
            call.method,
            call.path,
            name=name,
            data=call.body,
            headers=headers,
            allow_redirects=False,
        )
        return answer.text or "" if name == "action" else ""

    def record(self, name: str, milliseconds: float, error: Exception | None = None) -> None:
        self.environment.events.request.fire(
            request_type="LIVE",
            name=name,
            response_time=milliseconds,
            response_length=0,
            exception=error,
        )


class Exploring(Table):
    """Players roll, and lose and regain HP, on their sheets."""

    tab = "sheet"

    def script(self) -> Iterator[str]:
        while True:
            who = random.choice(self.world.players)
            for change in (-1, 1):
                yield self.act(random.choice(self.world.players), action="roll", skill="melee")
                yield self.act(who, action="adjust", pool="hp", by=change)


class Fighting(Table):
    """Every action redraws all seven pages in full. Undoing each attack keeps the fight going."""

    tab = "fight_tab"

    def set_scene(self) -> None:
        super().set_scene()
        # The first player goes first.
        self.world.rule("start_fight", enemies=["dark-wolf"] * 4, dice=[19, *[5] * 5])

    def script(self) -> Iterator[str]:
        who, wolf = self.world.player, self.world.table()["fight"]["enemies"][0]["id"]
        while True:
            yield (answer := self.act(who, action="attack", targets=[wolf], confirm=True))
            yield self.act(who, UNDO.findall(answer)[-1])
