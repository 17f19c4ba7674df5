"""Logs name a request by its route, because its path may hold an invitation or a sign-in link."""

import logging

from django.http import HttpRequest


def route(request: HttpRequest) -> str:
    match = request.resolver_match
    return f"{request.method} /{match.route if match else '…'}"


class HidePaths(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            record.args = tuple(
                route(request) if isinstance(arg, str) and arg.startswith("/") else arg
                for arg in record.args
            )
        if record.name == "django.security.DisallowedHost" and isinstance(request, HttpRequest):
            record.msg = "Refused a request for the host %r. If it is ours, set TERRAMACHINA_URL."
            record.args = (request.META.get("HTTP_HOST"),)
        if record.name.startswith("django.security"):
            record.exc_info = None  # The visitor's fault: a traceback would say nothing.
        return True
