import os
import socket
import sys
import threading
from argparse import ArgumentParser
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from terramachina import housekeeping, startup
from terramachina.server.app import uvicorn_options

EVERYWHERE = "0.0.0.0"


class Command(BaseCommand):
    help = "Set everything up and serve Terra Machina."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")
        parser.add_argument("--workers", type=int, default=1, help="processes; needs PostgreSQL")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *, port: int, lan: bool, workers: int, host: str, **options: Any) -> None:
        host = EVERYWHERE if lan else host
        check_workers(workers)
        check_port(host, port)
        if lan:
            open_to(lan_address(), port)
        startup.prepare_database()
        startup.collect_static()
        connection.close()
        threading.Thread(target=housekeeping.keep_house, daemon=True).start()
        self.greet(port, lan)
        uvicorn.run(
            "terramachina.asgi:application",
            host=host,
            port=port,
            workers=workers,
            **uvicorn_options(),
        )

    def greet(self, port: int, lan: bool) -> None:
        url = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(f"Terra Machina is at {url}/ (Ctrl+C stops it)")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if lan:
            self.stdout.write(f"Phones on this network can open {settings.LAN_URL}/ or scan:")
            segno.make_qr(f"{settings.LAN_URL}/").terminal(out=sys.stdout, compact=True)
        self.stdout.flush()


def check_workers(workers: int) -> None:
    if not 1 <= workers <= 64:
        raise CommandError("--workers must be from 1 to 64.")
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "SQLite allows only one worker, because it cannot carry live updates between "
            "processes. Set DATABASE_URL to a PostgreSQL database to use more."
        )


def check_port(host: str, port: int) -> None:
    """Fail before migrating: the port's holder may be an older release, using the same data."""
    if not 1 <= port <= 65535:
        raise CommandError("--port must be from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise CommandError(f"Cannot listen: {error.strerror}. Try another --port.") from error


def lan_address() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            # Sends nothing: it only asks which of our addresses the default route uses.
            probe.connect(("192.0.2.1", 9))
        except OSError as error:
            raise CommandError(
                "This computer's network address could not be found. Join a network, or run with "
                f"TERRAMACHINA_URL=http://ADDRESS:PORT and --host {EVERYWHERE}."
            ) from error
        return str(probe.getsockname()[0])


def open_to(address: str, port: int) -> None:
    # Workers read their settings afresh; this process has read them already.
    settings.LAN_URL = os.environ["TERRAMACHINA_LAN_URL"] = f"http://{address}:{port}"
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, address]
