"""The unit of speed: one logged-in request to bare Django, which fetches a single row.

Run as a program, this file is that site: `python -m benchmarks.floor FOLDER PORT`.
"""

import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, cast

import django
import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse
from django.test import Client
from django.urls import URLPattern, path

from benchmarks.site import ROOT, await_answer, free_port
from benchmarks.timing import Call, Link

WARM_UP, REQUESTS = 20, 80
STOCK_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

urlpatterns: list[URLPattern] = []


@contextmanager
def meter(folder: Path) -> Iterator[Callable[[], float]]:
    """Yields a function that measures the floor, in milliseconds."""
    port = free_port()
    command = [sys.executable, "-m", __name__, str(folder), str(port)]

    def measure() -> float:
        call = Call("/", {"Cookie": (folder / "floor.cookie").read_text()})
        with closing(Link(port)) as link:
            times = [link.time(call) for _ in range(WARM_UP + REQUESTS)]
        return statistics.median(times[WARM_UP:])

    with subprocess.Popen(command, cwd=ROOT) as server:
        try:
            await_answer(server, port)
            yield measure
        finally:
            server.terminate()


def serve(folder: Path, port: int) -> None:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "floor.sqlite3"}
    settings.configure(
        ALLOWED_HOSTS=["*"],
        DATABASES={"default": database | {"CONN_MAX_AGE": None}},
        INSTALLED_APPS=[
            "django.contrib.auth",
            "django.contrib.contenttypes",
            "django.contrib.sessions",
        ],
        MIDDLEWARE=STOCK_MIDDLEWARE,
        ROOT_URLCONF=__name__,
        SECRET_KEY="nothing here is secret",
    )
    django.setup()
    call_command("migrate", verbosity=0)

    from django.contrib.auth.decorators import login_required
    from django.contrib.auth.models import Group, User

    party = Group.objects.create(name="Party").pk

    @login_required
    def one_row(request: HttpRequest) -> HttpResponse:
        return HttpResponse(Group.objects.get(pk=party).name)

    urlpatterns.append(path("", one_row))
    visitor = Client()
    visitor.force_login(cast(Any, User.objects.create(username="visitor")))
    (folder / "floor.cookie").write_text(f"sessionid={visitor.session.session_key}")
    application = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=4)
    uvicorn.run(cast(Any, application), port=port, log_level="error", lifespan="off")


if __name__ == "__main__":
    serve(Path(sys.argv[1]), int(sys.argv[2]))
