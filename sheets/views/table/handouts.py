"""Handouts, and the GM's private notes."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from rules.engine.facts import GM
from rules.engine.refusals import Conflict, Invalid
from sheets import limits, pictures
from sheets.access import Seat
from sheets.forms.table import NotesFields, read
from sheets.markup.markdown import markdown
from sheets.models import Picture
from sheets.play import handouts, key_of
from sheets.views import acting
from sheets.views.pages import page_of, redraw, user_of, writes
from sheets.views.table.frame import open_seat, table_page

PAGE = 10


@login_required
def index(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id)
    shown = page_of(request, seat.handouts.order_by("-shown", "id"), PAGE)
    context = {
        "handouts": shown,
        "markdown": markdown,
        "notes": seat.is_gm and handouts.notes_of(seat),
    }
    return table_page(request, seat, "table/handouts.html", context)


@login_required
def picture(request: HttpRequest, campaign_id: UUID, picture_id: UUID) -> HttpResponse:
    if not open_seat(request, campaign_id).handouts.filter(picture=picture_id).exists():
        raise Http404
    return pictures.respond(get_object_or_404(Picture, pk=picture_id))


@login_required
def edit(request: HttpRequest, campaign_id: UUID, handout_id: UUID | None = None) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    if request.method == "POST":
        return _save(request, seat, handout_id)
    handout = get_object_or_404(seat.handouts, pk=handout_id) if handout_id else None
    return render(request, "table/panels/handout.html", {"game": seat.game, "handout": handout})


@writes
def _save(request: HttpRequest, seat: Seat, handout_id: UUID | None) -> HttpResponse:
    user, fields, webp = user_of(request), read(handouts.HandoutFields, request.POST), None
    if "picture" in request.FILES:
        limits.UPLOADS.spend(user.pk)
        webp = pictures.encode(request.FILES.get("picture"))
    try:
        handouts.save(user, seat, handout_id, fields, webp, key_of(request))
    except Conflict as conflict:
        if webp:  # The answer to a question cannot carry the file.
            raise Invalid(
                f"{conflict} Save without the picture first, to compare.", "picture"
            ) from None
        raise
    return redraw(request, "Saved.")


@writes
def show(request: HttpRequest, campaign_id: UUID, handout_id: UUID) -> HttpResponse:
    audience = request.POST.get("audience", GM)
    seat = open_seat(request, campaign_id, gm_only=True)
    played = handouts.show(user_of(request), seat, handout_id, audience, key_of(request))
    return redraw(request, " ".join(fact.text for fact in played.entry.facts))


@writes
def delete(request: HttpRequest, campaign_id: UUID, handout_id: UUID) -> HttpResponse:
    open_seat(request, campaign_id, gm_only=True)
    played = handouts.delete(user_of(request), campaign_id, handout_id, key_of(request))
    return acting.show(request, played)


@login_required
def notes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    if request.method == "POST":
        return _write_notes(request, campaign_id)
    context = {"campaign": seat.campaign, "notes": handouts.notes_of(seat)}
    return render(request, "table/panels/notes.html", context)


@writes
def _write_notes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    fields = read(NotesFields, request.POST)
    handouts.write_notes(user_of(request), campaign_id, fields.text, fields.was, key_of(request))
    return redraw(request)
