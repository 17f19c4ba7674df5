"""One table in play: seven open pages, and a roll every ten seconds. `benchmarks.load` runs it."""

import os
import random
import time
from pathlib import Path

import gevent
from locust import FastHttpUser, constant, task

from benchmarks.timing import Call, Stream, since
from benchmarks.world import Person, World

PACE_SECONDS = 10

worlds = map(World.model_validate_json, Path(os.environ["WORLDS"]).read_text().splitlines())


class Table(FastHttpUser):
    # Not constant_pacing: it counts from spawning, which would bring the tables back into step.
    wait_time = constant(PACE_SECONDS)

    def on_start(self) -> None:
        self.world = world = next(worlds)
        self.roller, self.rolled = world.gm, 0.0
        pages = [(world.gm, world.url("campaign"))]
        pages += [(each, self.sheet(each)) for each in world.players]
        self.pages = [gevent.spawn(self.watch, who, page, world.follow(who)) for who, page in pages]
        gevent.sleep(random.uniform(0.5, PACE_SECONDS))  # Tables do not roll in step.

    def on_stop(self) -> None:
        gevent.killall(self.pages)

    def sheet(self, who: Person) -> str:
        return self.world.url("sheet", character_id=who.character)

    @task
    def roll(self) -> None:
        who = random.choice(self.world.players)
        path = self.world.url("act", character_id=who.character)
        self.roller, self.rolled = who, time.perf_counter()
        fields = {"action": "roll", "skill": "melee"}
        self.send("roll", self.world.post(who, path, fields, self.sheet(who)))

    def watch(self, who: Person, page: str, stream: Stream) -> None:
        try:
            shown = stream.next() or ""
            while latest := stream.next():
                if who is not self.roller:  # A roll's answer redraws the roller's own page.
                    self.send("redraw", self.world.redraw(who, page, shown))
                    self.record("shown", since(self.rolled))
                shown = latest
            raise ConnectionError("the stream ended")
        except OSError as error:
            self.record("stream", 0, error)

    def send(self, name: str, call: Call) -> None:
        method = "GET" if call.body is None else "POST"
        headers = {**call.headers, "Accept-Encoding": "gzip"}
        self.client.request(
            method, call.path, name=name, data=call.body, headers=headers, allow_redirects=False
        )

    def record(self, name: str, milliseconds: float, error: Exception | None = None) -> None:
        self.environment.events.request.fire(
            request_type="LIVE",
            name=name,
            response_time=milliseconds,
            response_length=0,
            exception=error,
        )
