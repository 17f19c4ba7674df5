"""Entering a character from paper, in one form."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from pydantic import ValidationError

from rules.engine.content import Catalog
from rules.engine.refusals import Invalid
from rules.engine.schema import explain
from rules.engine.veterans import Veteran
from sheets import access
from sheets.forms.actions import nested
from sheets.models import Campaign
from sheets.play import key_of
from sheets.play.veterans import add_veteran
from sheets.views.creation import setting
from sheets.views.pages import go, page, user_of, writes


def _setting(request: HttpRequest) -> tuple[Campaign | None, Catalog]:
    """In a campaign, only its GM can set prices aside."""
    campaign, catalog, _ = setting(request)
    if campaign and not access.seat_at(user_of(request), campaign.pk).is_gm:
        raise Http404
    return campaign, catalog


@login_required
def veteran(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _finish(request)
    campaign, catalog = _setting(request)
    return page(request, "manage/veteran.html", {"campaign": campaign, "catalog": catalog})


@writes
def _finish(request: HttpRequest) -> HttpResponse:
    campaign, _ = _setting(request)
    fields = nested(Veteran, request.POST)
    for name in ("weapons", "armor"):
        # The form has spare rows, which count once they have a name.
        fields[name] = [row for row in fields.get(name, ()) if "name" in row]
    try:
        entered = Veteran.model_validate(fields)
    except ValidationError as error:
        raise Invalid(explain(error), ".".join(map(str, error.errors()[0]["loc"]))) from error
    played = add_veteran(
        user_of(request), entered, campaign.pk if campaign else None, key_of(request)
    )
    return go(reverse("manage" if campaign else "sheet", args=[played.event.actor]))
