"""The real ASGI server, in a thread of the test's process."""

import socket
import threading
import time

import uvicorn
from sse_starlette.sse import AppStatus

from terramachina.server.app import build, uvicorn_options

# Browsers treat localhost as secure, which would hide what plain http on a LAN lacks.
HOST = "table.test"


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


class Server:
    port = 0

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    def start(self):
        """Starts again on the same port after a `stop`."""
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.uvicorn = uvicorn.Server(uvicorn.Config(build(), **uvicorn_options()))
        self.thread = threading.Thread(target=self.uvicorn.run, args=([listener],), daemon=True)
        self.thread.start()
        eventually(lambda: self.uvicorn.started)

    def stop(self):
        AppStatus.should_exit = self.uvicorn.should_exit = True  # As a signal would.
        self.thread.join()
        AppStatus.should_exit = False
        for thread in threading.enumerate():
            if thread.name.startswith("WSGI"):
                thread.join()
