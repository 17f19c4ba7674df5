"""A throwaway installation, driven through its command as a host would drive it."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
START_SECONDS = 120
BEGINNER = {
    "name": "Brannock",
    "stats": {"grace": 7, "intellect": 1, "might": 10, "spirit": 4},
    "crystals": [{"class": "knight", "active": True, "skills": ["disarm"]}],
}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def await_answer(process: subprocess.Popen[Any], port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            request(port, "GET", "/healthz")
        except OSError:
            time.sleep(0.05)
        else:
            return
    process.kill()
    raise RuntimeError(f"{process.args!r} did not start")


def request(
    port: int, method: str, path: str, body: bytes | None = None, headers: Mapping[str, str] = {}
) -> tuple[int, bytes]:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, body, dict(headers))
        response = connection.getresponse()
        return response.status, response.read()


@dataclass
class Site:
    folder: Path
    database_url: str = ""
    variables: dict[str, str] = field(default_factory=dict)
    port: int = field(default_factory=free_port)
    command: Sequence[str] = (sys.executable, str(ROOT / "manage.py"))

    @property
    def environment(self) -> dict[str, str]:
        ours = ("TERRAMACHINA_", "DJANGO_")
        return {
            **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
            "TERRAMACHINA_DATA": str(self.folder / "data"),
            "DATABASE_URL": self.database_url,
            **self.variables,
        }

    @property
    def log(self) -> Path:
        return self.folder / "server.log"

    def attempt(self, *arguments: object, typed: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            input=typed,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def run(self, *arguments: object, typed: str = "") -> str:
        """What the command printed. It must succeed."""
        done = self.attempt(*arguments, typed=typed)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout.strip()

    def start(self, *options: object) -> subprocess.Popen[bytes]:
        self.folder.mkdir(parents=True, exist_ok=True)
        command = [*self.command, "serve", "--port", str(self.port), *map(str, options)]
        with self.log.open("ab") as log:
            server = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        try:
            await_answer(server, self.port)
        except RuntimeError as error:
            raise RuntimeError(self.log.read_text()) from error
        return server

    @contextmanager
    def serving(self, *options: object) -> Iterator[subprocess.Popen[bytes]]:
        server = self.start(*options)
        try:
            yield server
        finally:
            server.terminate()
            server.wait()


class Refused(Exception):
    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"{status}: {body[:300].decode(errors='replace')}")
        self.status = status


@dataclass(frozen=True)
class Api:
    port: int
    token: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}

    def __call__(self, path: str, body: object = None, key: str = "") -> Any:
        """GET, or POST if there is a body."""
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        status, answer = request(self.port, method, f"/api/v1/{path}", data, headers)
        if status >= 300:
            raise Refused(status, answer)
        return json.loads(answer)
