"""The print shop, and every PDF."""

from collections.abc import Callable
from datetime import timedelta
from typing import cast, get_args
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from pydantic import ValidationError

from rules.book import book
from rules.engine.refusals import Refusal
from rules.engine.schema import explain
from sheets import access, limits
from sheets.forms.printing import PrintOptions
from sheets.print.documents import Press, Printable
from sheets.print.typeset import Document
from sheets.views.pages import page, user_of
from sheets.views.table.frame import open_seat, table_page

_REMEMBERED = ("paper", "ink")
_ONE_PAGE = ("character", "ally", "blank-crystal", "rules")


def _pdf(request: HttpRequest, make: Callable[[Press, PrintOptions], Document]) -> HttpResponse:
    """The paper and the ink are remembered, so that a plain link prints as the last form did."""
    chosen = {name: request.GET[name] for name in _REMEMBERED if name in request.GET}
    earlier = {name: request.COOKIES[name] for name in _REMEMBERED if name in request.COOKIES}
    try:
        given = {**earlier, **chosen, "pages": request.GET.getlist("pages")}
        options = PrintOptions.model_validate(given)
        response = make(Press(request, options.paper, options.ink), options).response()
    except ValidationError as error:
        return _refused(request, explain(error), 400)
    except Refusal as refusal:
        return _refused(request, str(refusal), 409)
    for name in chosen:
        year = timedelta(days=365)
        response.set_cookie(name, getattr(options, name), year, httponly=True, samesite="Lax")
    return response


def _refused(request: HttpRequest, why: str, status: int) -> HttpResponse:
    return render(request, "print/refused.html", {"why": why}, status=status)


@login_required
@limits.rate_limited(limits.PDFS)
def character_pdf(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat = access.seat_beside(user_of(request), character_id)
    return _pdf(request, lambda press, options: press.character(seat, character_id, options.pages))


@login_required
@limits.rate_limited(limits.LONG_PDFS)
def party_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = access.seat_at(user_of(request), campaign_id)
    return _pdf(request, lambda press, options: press.party(seat, options.pages))


@login_required
@limits.rate_limited(limits.LONG_PDFS)
def scenario_pdf(request: HttpRequest, campaign_id: UUID, scenario_id: UUID) -> HttpResponse:
    seat = access.gm_seat_at(user_of(request), campaign_id)
    scenario = get_object_or_404(seat.campaign.scenarios, pk=scenario_id)
    return _pdf(request, lambda press, _: press.scenario(seat, scenario))


def printable(request: HttpRequest, what: str, campaign_id: UUID | None = None) -> HttpResponse:
    if what not in get_args(Printable):
        raise Http404
    catalog = access.seat_at(user_of(request), campaign_id).catalog if campaign_id else book()
    rate = limits.PDFS if what in _ONE_PAGE else limits.LONG_PDFS
    rate.spend(request.user.pk or limits.address(request))
    only = set(request.GET.getlist(what))
    return _pdf(request, lambda press, _: press.printable(catalog, cast(Printable, what), only))


def print_shop(request: HttpRequest) -> HttpResponse:
    return page(request, "print/shop.html", {"catalog": book()})


@login_required
def campaign_print_shop(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id)
    scenarios = seat.campaign.scenarios.all() if seat.is_gm else ()
    context = {"catalog": seat.catalog, "scenarios": scenarios}
    return table_page(request, seat, "print/campaign.html", context)


_CAMPAIGN = "campaigns/<uuid:campaign_id>/"

urlpatterns = [
    path("print/", print_shop, name="print_shop"),
    path("print/<what>.pdf", printable, name="printable"),
    path("characters/<uuid:character_id>/pdf/", character_pdf, name="character_pdf"),
    path(f"{_CAMPAIGN}pdf/", party_pdf, name="party_pdf"),
    path(f"{_CAMPAIGN}print/", campaign_print_shop, name="campaign_print_shop"),
    path(f"{_CAMPAIGN}print/<what>.pdf", login_required(printable), name="campaign_printable"),
    path(f"{_CAMPAIGN}scenarios/<uuid:scenario_id>/pdf/", scenario_pdf, name="scenario_pdf"),
]
