"""Handouts, and the GM's private notes."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from rules.engine.facts import GM, TABLE
from rules.engine.refusals import Conflict, Invalid
from sheets import limits, pictures, play
from sheets.access import Seat
from sheets.forms.table import HandoutFields, NotesFields, read
from sheets.markdown import markdown
from sheets.models import GmNotes, Handout, Picture
from sheets.views.pages import key_of, page_of, redraw, user_of, writes
from sheets.views.table.frame import open_seat, table_page

PAGE = 10


def _notes(seat: Seat) -> str:
    return (
        GmNotes.objects.filter(campaign=seat.campaign).values_list("text", flat=True).first() or ""
    )


@login_required
def handouts(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id)
    shown = page_of(request, seat.handouts.order_by("-shown", "id"), PAGE)
    context = {"handouts": shown, "markdown": markdown, "notes": seat.is_gm and _notes(seat)}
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


def _readers(seat: Seat, audience: str) -> list[str]:
    """The characters on whose sheets the news appears."""
    if audience == TABLE:
        return [each.id for each in seat.game.party if not each.is_ally]
    if audience != GM and audience not in seat.cards:
        raise Invalid("That character is no longer in the party.", "audience")
    return [] if audience == GM else [audience]


def _address(seat: Seat, handout: Handout, audience: str) -> str | None:
    """Give a handout its audience; the line for the log, if that is news."""
    if audience == handout.audience:
        return None
    handout.audience, handout.shown = audience, timezone.now()
    if audience == GM:
        return f"The handout “{handout.title}” is put away."
    whom = "the party" if audience == TABLE else seat.character(audience).name
    return f"A handout for {whom}: “{handout.title}”."


@writes
def _save(request: HttpRequest, seat: Seat, handout_id: UUID | None) -> HttpResponse:
    user, fields, webp = user_of(request), read(HandoutFields, request.POST), None
    if "picture" in request.FILES:
        limits.UPLOADS.spend(user.pk)
        webp = pictures.encode(request.FILES.get("picture"))

    def work(locked: Seat) -> str | None:
        if handout_id:
            handout = get_object_or_404(locked.handouts, pk=handout_id)
        else:
            limits.CAMPAIGN_RECORDS.check(locked.handouts.count())
            handout = Handout(campaign=locked.campaign)
        if fields.was is not None and handout.text not in (fields.was, fields.text):
            raise Conflict(handout.text, fields.text)
        if webp or fields.remove_picture:
            Picture.objects.filter(handouts=handout.pk).delete()
            handout.picture = pictures.store(user, webp) if webp else None
        handout.title, handout.text = fields.title, fields.text
        line = _address(locked, handout, fields.audience)
        handout.save()
        return line

    readers, key = _readers(seat, fields.audience), key_of(request)
    try:
        play.change(user, seat.campaign.pk, work, key=key, audience=fields.audience, about=readers)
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
    readers = _readers(open_seat(request, campaign_id, gm_only=True), audience)

    def work(seat: Seat) -> str | None:
        handout = get_object_or_404(seat.handouts, pk=handout_id)
        line = _address(seat, handout, audience)
        handout.save()
        return line

    user, key = user_of(request), key_of(request)
    played = play.change(user, campaign_id, work, key=key, audience=audience, about=readers)
    return redraw(request, " ".join(fact.text for fact in played.entry.facts))


@writes
def delete(request: HttpRequest, campaign_id: UUID, handout_id: UUID) -> HttpResponse:
    def work(seat: Seat) -> None:
        Picture.objects.filter(handouts__in=seat.handouts.filter(pk=handout_id)).delete()
        seat.handouts.filter(pk=handout_id).delete()

    open_seat(request, campaign_id, gm_only=True)
    play.change(user_of(request), campaign_id, work, key=key_of(request))
    return redraw(request, "The handout is deleted.")


@login_required
def notes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = open_seat(request, campaign_id, gm_only=True)
    if request.method == "POST":
        return _write_notes(request, campaign_id)
    context = {"campaign": seat.campaign, "notes": _notes(seat)}
    return render(request, "table/panels/notes.html", context)


@writes
def _write_notes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    fields = read(NotesFields, request.POST)

    def work(seat: Seat) -> None:
        if (theirs := _notes(seat)) not in (fields.was, fields.text):
            raise Conflict(theirs, fields.text)
        GmNotes.objects.update_or_create(campaign=seat.campaign, defaults={"text": fields.text})

    play.change(user_of(request), campaign_id, work, key=key_of(request))
    return redraw(request)
