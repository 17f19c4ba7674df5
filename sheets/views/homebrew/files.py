"""Importing and exporting homebrew."""

from collections.abc import Callable
from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.engine.content import Content
from rules.engine.refusals import Refusal
from rules.engine.schema import slug_of
from rules.imports.packs import write_pack
from rules.imports.spreadsheets import write_csv, write_xlsx
from sheets import limits
from sheets.play import homebrew, key_of
from sheets.transfer.homebrew import preview, take_in
from sheets.views.pages import go, page, upload_of, user_of, writes
from sheets.views.table.frame import open_seat

SHOWN = 200
_WRITERS: dict[str, Callable[[Content], bytes]] = {
    "pack.json": write_pack,
    "homebrew.xlsx": write_xlsx,
    "monsters.csv": lambda content: write_csv(content, "monsters"),
    "items.csv": lambda content: write_csv(content, "items"),
}


@login_required
def choose(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    return page(request, "homebrew/import.html", {"seat": seat, "campaign": seat.campaign})


@writes
def check(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Any fault is drawn in the preview's place, so that an earlier preview cannot linger."""
    seat = open_seat(request, campaign_id, gm_only=True)
    context: dict[str, object] = {"campaign": seat.campaign, "shown": SHOWN}
    try:
        reading, changes = preview(user_of(request), seat, upload_of(request))
    except (Refusal, limits.LimitReached) as why:
        context["problems"] = [why]
    else:
        context |= {
            "problems": reading.problems,
            "warnings": reading.warnings,
            "changes": changes,
            "summary": f"Ready to import: {homebrew.summary(changes)}.",
        }
    return render(request, "homebrew/reading.html", context)


@writes
def take(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    imported = take_in(user_of(request), seat, upload_of(request), key_of(request))
    messages.success(request, f"Imported: {homebrew.summary(imported.changes)}.")
    return go(reverse("homebrew", args=[campaign_id]))


@login_required
@limits.rate_limited(limits.EXPORTS)
def export(request: HttpRequest, campaign_id: UUID, name: str) -> FileResponse:
    campaign = open_seat(request, campaign_id, gm_only=True).campaign
    if name not in _WRITERS:
        raise Http404
    file = BytesIO(_WRITERS[name](homebrew.content_of(campaign.catalog)))
    return FileResponse(file, as_attachment=True, filename=f"{slug_of(campaign.name)}-{name}")
