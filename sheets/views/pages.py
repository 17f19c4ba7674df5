"""How views answer: with a page, with its redrawn regions, or with a refusal."""

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import IO, Any, Concatenate, ParamSpec
from urllib.parse import urlencode, urlsplit

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from rules.engine.refusals import Confirm, Conflict, Invalid, NeedsDie, Refusal
from sheets.access import Forbidden
from sheets.limits import LimitReached
from sheets.models import Campaign, User
from sheets.play import Played

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

REDRAW, PLAYED = "HTTP_REDRAW", "terramachina.played"
MAX_CURSOR_DIGITS = 9
_QUESTIONS = {Confirm: "confirm", NeedsDie: "die", Conflict: "conflict"}


def user_of(request: HttpRequest) -> User:
    """The signed-in user of a view behind `login_required`."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def upload_of(request: HttpRequest) -> IO[bytes]:
    if (file := request.FILES.get("file")) is None:
        raise Invalid("Choose a file first.", "file")
    return file


def cursor_of(request: HttpRequest) -> int | None:
    """Where a page of events starts."""
    cursor = request.GET.get("before", "")
    return int(cursor) if cursor.isdecimal() and len(cursor) <= MAX_CURSOR_DIGITS else None


def page_of(request: HttpRequest, rows: Sequence[Any] | QuerySet[Any], size: int) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def just_played(request: HttpRequest) -> Played | None:
    """The write that this redraw follows. Its seat spares the page from reading the game again."""
    return request.META.get(PLAYED)


def page(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any] | None = None,
    *,
    live: Campaign | None = None,
    share: str = "",
    regions: Sequence[str] = ("main",),
    status: int = 200,
) -> HttpResponse:
    """A whole page or, for a redraw, only the blocks named in `regions`.

    With `live`, the page follows that campaign and redraws itself after each of its events.
    """
    redrawing = REDRAW in request.META
    frame: dict[str, object] = {"redraw": regions if redrawing else None}
    if live:
        query = f"?{urlencode({'share': share})}" if share else ""
        frame["live"] = {"data_stream": f"/live/{live.pk}/{query}", "data_revision": live.revision}
    response = render(request, template, {**(context or {}), "page_frame": frame}, status=status)
    response["Cache-Control"] = "private, no-cache"
    response["Vary"] = "Redraw"
    if redrawing:
        response["Redrawn"] = "true"
    return response


def redraw(
    request: HttpRequest, message: str = "", *, toast: str = "", played: Played | None = None
) -> HttpResponse:
    """Answer a write with the redrawn page that it came from, and a message or a toast's HTML."""
    if message:
        toast = render_to_string("site/toast.html", {"message": message})
    try:
        address = urlsplit(request.headers.get("HX-Current-URL", ""))
        match = resolve(address.path)
    except (ValueError, Resolver404):
        return HttpResponse(toast)
    again = copy.copy(request)
    again.method, again.path, again.path_info = "GET", address.path, address.path
    again.META = {**request.META, "QUERY_STRING": address.query, REDRAW: "true", PLAYED: played}
    again.GET, again.POST = QueryDict(address.query), QueryDict()
    again.resolver_match = match
    try:
        response: HttpResponse = match.func(again, *match.args, **match.kwargs)
    except (Http404, PermissionDenied):
        # The write took that page away, as leaving a campaign does.
        return go(reverse("home"))
    if "Location" in response:
        return go(response["Location"])
    return HttpResponse(response.content + toast.encode() if "Redrawn" in response else toast)


def go(address: str) -> HttpResponse:
    """Answer a write by moving to another page."""
    return HttpResponseClientRedirect(address)


def refuse(why: str, field: str = "", status: int = 422) -> HttpResponse:
    """Answer a write with a reason, which is shown beside the field or else the button."""
    return JsonResponse({"detail": why, "field": field}, status=status)


def refuse_form(form: BaseForm) -> HttpResponse:
    name, errors = next(iter(form.errors.items()))
    if name not in form.fields:
        return refuse(str(errors[0]))
    return refuse(f"{form[name].label}: {errors[0]}", form.add_prefix(name))


def _ask(request: HttpRequest, question: Confirm | NeedsDie | Conflict) -> HttpResponse:
    template = f"questions/{_QUESTIONS[type(question)]}.html"
    context = {"question": question, "sent": dict(request.POST.lists())}
    html = render_to_string(template, context, request)
    return HttpResponse(html, status=409, headers={"Question": "true"})


def writes(view: View[P]) -> View[P]:
    """A signed-in POST whose refusals are shown beside the control, and its questions asked."""

    @login_required
    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except (Confirm, NeedsDie, Conflict) as question:
            return _ask(request, question)
        except Invalid as fault:
            return refuse(str(fault), fault.field)
        except Forbidden as refusal:
            return refuse(str(refusal), status=403)
        except Refusal as refusal:
            return refuse(str(refusal))
        except LimitReached as limit:
            return refuse(str(limit), status=limit.status)

    return guarded
