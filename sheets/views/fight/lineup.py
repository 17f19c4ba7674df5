"""Picking enemies from the bestiary. The form itself holds the line-up until it is sent."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.compendium import bestiary, folded
from rules.engine import limits
from rules.engine.actions.fights import Foe
from rules.engine.content import Catalog, Monster
from rules.preparing import balance_of
from sheets.access import Seat
from sheets.views.table.frame import open_seat

SHOWN = 12
MAX_WORDS = 8


@lru_cache(maxsize=32)
def _index(catalog: Catalog) -> list[tuple[str, str, Monster]]:
    return [
        (name, folded(" ".join([name, *each.types, *each.habitats, *each.elements])), each)
        for name, each in bestiary(catalog)
    ]


def _search(catalog: Catalog, query: str) -> list[Monster]:
    """By name, type, habitat or element; those named like the query come first."""
    words, hits = folded(query).split()[:MAX_WORDS], _index(catalog)
    for word in words:
        hits = [hit for hit in hits if word in hit[1]]
    phrase = " ".join(words)
    return [each for _, _, each in sorted(hits, key=lambda hit: phrase not in hit[0])]


def _lineup(catalog: Catalog, fields: Mapping[str, Any]) -> list[Foe]:
    """The rows of the form, with one `more` or one `fewer` of a monster."""
    counts: dict[str, int] = {}
    hidden = set()
    for row in range(limits.MAX_ENEMIES):
        slug, count = (fields.get(f"enemies.{row}.{part}", "") for part in ("monster", "count"))
        counts[slug] = int(count) if count.isdecimal() and len(count) < 3 else 0
        if fields.get(f"enemies.{row}.hidden"):
            hidden.add(slug)
    for name, step in (("more", 1), ("fewer", -1)):
        slug = fields.get(name, "")
        counts[slug] = counts.get(slug, 0) + step
    return [
        Foe(monster=slug, count=min(count, limits.MAX_ENEMIES), hidden=slug in hidden)
        for slug, count in counts.items()
        if count > 0 and slug in catalog.monsters
    ][: limits.MAX_ENEMIES]


def picking(seat: Seat, fields: Mapping[str, Any]) -> dict[str, Any]:
    catalog = seat.game.catalog
    query, foes = fields.get("q", ""), _lineup(catalog, fields)
    found = _search(catalog, query)
    return {
        "seat": seat,
        "query": query,
        "found": found[:SHOWN],
        "unshown": max(0, len(found) - SHOWN),
        "foes": foes,
        "balance": balance_of(seat.game, foes),
    }


@login_required
def picker(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    return render(request, "fight/panels/lineup.html", picking(seat, request.GET))
