"""Making, copying and editing one entry."""

import secrets
import zlib
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from rules.engine.content import Catalog, Content, Entry, Item, Weapon
from rules.engine.gear import forge_price
from rules.engine.limits import MAX_NAME
from rules.engine.refusals import Confirm, Invalid
from rules.engine.schema import slug_of
from rules.homebrew import free_slug, sold_by
from rules.models import KINDS, Kind
from sheets import play
from sheets.access import Seat
from sheets.forms.homebrew.controls import Layout
from sheets.forms.homebrew.entries import entry_from, values_of
from sheets.forms.homebrew.layouts import LAYOUTS, SHELVES
from sheets.play import homebrew, key_of
from sheets.views.compendium.reader import Reader
from sheets.views.homebrew.shelf import kind_called
from sheets.views.pages import go, page, user_of, writes
from sheets.views.table.frame import open_seat


def _layout(key: str) -> Layout:
    if key not in SHELVES:
        raise Http404
    return LAYOUTS[key]


def _version(entry: Entry) -> str:
    return str(zlib.crc32(entry.model_dump_json().encode()))


def _form(
    request: HttpRequest,
    seat: Seat,
    layout: Layout,
    values: dict[str, Any],
    old: Entry | None = None,
) -> HttpResponse:
    classes = seat.catalog.classes.values()
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "title": old.name if old else f"New {layout.title.lower()}",
        "layout": layout,
        "values": values,
        "classes": [(each.slug, each.name) for each in classes if each is not old],
        "basis": {"editing": old.slug, "version": _version(old)} if old else {},
    }
    return page(request, "homebrew/edit.html", context)


@login_required
def new(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    return _form(
        request, open_seat(request, campaign_id, gm_only=True), _layout(key), _layout(key).blank
    )


@login_required
def edit(request: HttpRequest, campaign_id: UUID, kind: str, slug: str) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    if (entry := homebrew.own(seat.catalog, kind_called(kind)).get(slug)) is None:
        raise Http404
    return _form(request, seat, *values_of(entry), entry)


@login_required
def copy(request: HttpRequest, campaign_id: UUID, kind: str, slug: str) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    if (entry := getattr(seat.catalog, kind_called(kind)).get(slug)) is None:
        raise Http404
    layout, values = values_of(entry, copy=True)
    return _form(request, seat, layout, values | {"name": f"My {entry.name}"[:MAX_NAME]})


@login_required
def row(request: HttpRequest, key: str) -> HttpResponse:
    """A blank row for one of a form's lists."""
    if key not in LAYOUTS:
        raise Http404
    path = request.GET.get("list", "")
    context = {"layout": LAYOUTS[key], "path": path, "key": f"n{secrets.token_hex(3)}"}
    return render(request, "homebrew/row.html", context)


@login_required
@require_POST
def preview(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    reader, layout = Reader(open_seat(request, campaign_id, gm_only=True)), _layout(key)
    form = request.POST.copy()
    form["name"] = form.get("name") or f"New {layout.title.lower()}"
    try:
        entry = entry_from(layout, form)
    except Invalid as fault:
        return render(request, "homebrew/preview.html", {"why": f"Not ready yet. {fault}"})
    gear = sold_by(entry) if isinstance(entry, Item) else None
    formula = forge_price(gear) if isinstance(gear, Weapon) else None
    shown = {"entry": entry, "kind": SHELVES[key], "reader": reader, "formula": formula}
    return render(request, "homebrew/preview.html", shown)


@writes
def save(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    open_seat(request, campaign_id, gm_only=True)
    entry, kind = entry_from(_layout(key), request.POST), SHELVES[key]

    def work(seat: Seat) -> str:
        slug = _slug_for(entry, kind, seat.catalog, request.POST)
        homebrew.store(
            seat, Content.model_validate({kind: [entry.model_copy(update={"slug": slug})]})
        )
        return f"{entry.name} is saved in the homebrew."

    play.change(user_of(request), campaign_id, work, key=key_of(request))
    messages.success(request, f"Saved {entry.name}.")
    return go(reverse("homebrew", args=[campaign_id]))


def _slug_for(entry: Entry, kind: Kind, catalog: Catalog, form: QueryDict) -> str:
    """An entry keeps its slug for life, so that sheets still know it under a new name."""
    mine = homebrew.own(catalog, kind)
    old = mine.get(form.get("editing", ""))
    rivals = mine if kind == "monsters" else getattr(catalog, kind)
    if not old or old.name != entry.name:
        name = entry.name.casefold()
        for other in rivals.values():
            alike = other.slug == entry.slug == slug_of(other.name) or other.name.casefold() == name
            if alike and other is not old:
                why = f"The {KINDS[kind].noun} {other.name} exists already. Choose another name."
                raise Invalid(why, "name")
    if old and _version(old) != form.get("version") and not form.get("confirm"):
        raise Confirm(f"{old.name} was changed after you opened it. Replace that with yours?")
    return old.slug if old else free_slug(entry.name, mine)
