"""Plain answers for what no view can help: a limit reached, a full disk, a database away."""

import errno
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

import psycopg
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from sheets.limits import LimitReached, TooOften
from terramachina.logs import route

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trouble:
    status: int
    heading: str
    message: str

    def answer(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/") or "HX-Request" in request.headers:
            return JsonResponse({"detail": self.message}, status=self.status)
        # Rendered without the request, whose user would have to be read from the database.
        return HttpResponse(render_to_string("error.html", vars(self)), status=self.status)


DISK_FULL = Trouble(
    507,
    "The server’s disk is full",
    "That was not saved, because the server’s disk is full or failing. Everything before it is "
    "safe. Tell whoever runs this site.",
)
DATABASE_AWAY = Trouble(
    503, "The server is catching its breath", "The database is not answering. Try again shortly."
)
UNSTORABLE = Trouble(
    400, "That cannot be stored", "That holds a character or a number that cannot be stored."
)
UNKNOWN_HOST = (
    "This server does not answer to that address. Whoever runs it can start it with --lan, or set "
    "TERRAMACHINA_URL to the address that people use."
)
SQLITE_TROUBLE = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DISK_FULL,
    sqlite3.SQLITE_BUSY: DATABASE_AWAY,
}


def diagnose(error: BaseException) -> Trouble | None:
    # Django wraps the driver's error, which is the one that names the cause.
    match error.__cause__ or error:
        case sqlite3.OperationalError(sqlite_errorcode=code):
            return SQLITE_TROUBLE.get(code & 0xFF)
        case psycopg.errors.DiskFull() | OSError(errno=errno.ENOSPC):
            return DISK_FULL
        case psycopg.DataError() | psycopg.errors.ProgramLimitExceeded():
            return UNSTORABLE
        case psycopg.OperationalError() | psycopg.InterfaceError():
            return DATABASE_AWAY
    return None


class TroubleMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            response = Trouble(error.status, "That is the limit", str(error)).answer(request)
            if isinstance(error, TooOften):
                response["Retry-After"] = error.seconds
            return response
        if trouble := diagnose(error):
            logger.warning("%s: %s", route(request), str(error).partition("\n")[0])
            return trouble.answer(request)
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return HttpResponse(UNKNOWN_HOST, status=400, content_type="text/plain")
    return defaults.bad_request(request, exception)
