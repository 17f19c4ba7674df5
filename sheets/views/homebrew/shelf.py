"""The list of a campaign's homebrew."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from rules.compendium import folded
from rules.models import KINDS, Kind, Pack
from sheets import play
from sheets.forms.homebrew import layouts
from sheets.play import homebrew, key_of
from sheets.views.compendium.reader import Reader
from sheets.views.pages import page_of, redraw, user_of, writes
from sheets.views.table.frame import open_seat, table_page

_MAKEABLE = (
    (layouts.MONSTER, "skull"),
    (layouts.ITEM, "potion"),
    (layouts.WEAPON, "weapon"),
    (layouts.ARMOR, "armor"),
    (layouts.SKILL, "wand"),
    (layouts.CLASS, "crystal"),
)


def kind_called(name: str) -> Kind:
    for kind in KINDS:
        if kind == name:
            return kind
    raise Http404


@login_required
def index(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    campaign, query = seat.campaign, request.GET.get("q", "")
    # Monsters come last, since there may be thousands.
    entries = [
        (kind, entry)
        for kind in reversed(KINDS)
        for entry in homebrew.own(campaign.catalog, kind).values()
    ]
    wanted = folded(query.strip())
    found = [each for each in entries if wanted in folded(each[1].name)] if wanted else entries
    retired = Pack(id=campaign.pack_id).retired() if campaign.pack_id else None
    context = {
        "reader": Reader(seat),
        "makeable": _MAKEABLE,
        "kinds": KINDS,
        "query": query,
        "total": len(entries),
        "paged": page_of(request, found, 25),
        "retired": [(row.kind, row.slug, row.data["name"]) for row in retired or ()],
    }
    return table_page(request, seat, "homebrew/index.html", context)


@writes
def remove(request: HttpRequest, campaign_id: UUID, kind: str, slug: str) -> HttpResponse:
    open_seat(request, campaign_id, gm_only=True)
    play.change(
        user_of(request),
        campaign_id,
        lambda seat: homebrew.remove(seat, kind_called(kind), slug),
        key=key_of(request),
    )
    context = {"campaign_id": campaign_id, "kind": kind, "slug": slug}
    return redraw(request, toast=render_to_string("homebrew/removed.html", context))


@writes
def restore(request: HttpRequest, campaign_id: UUID, kind: str, slug: str) -> HttpResponse:
    open_seat(request, campaign_id, gm_only=True)
    if not slug.isprintable():
        raise Http404
    play.change(
        user_of(request),
        campaign_id,
        lambda seat: homebrew.restore(seat, kind_called(kind), slug),
        key=key_of(request),
    )
    return redraw(request, "It is back.")
