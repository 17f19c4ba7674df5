"""Handouts, and the GM's private notes."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone

from rules.engine.facts import GM, TABLE
from rules.engine.refusals import Conflict, Invalid
from rules.engine.schema import Key, Name, Notes, Schema
from sheets import limits, pictures
from sheets.access import Id, Seat
from sheets.models import GmNotes, Handout, Picture, User
from sheets.play import row_changes
from sheets.play.changing import Undoable, change, new_id
from sheets.play.journal import Played


class HandoutFields(Schema):
    title: Name
    text: Notes = ""
    audience: Key = GM
    remove_picture: bool = False
    was: Notes | None = None


def _readers(seat: Seat, audience: str) -> list[str]:
    """The characters on whose sheets the news appears."""
    if audience == TABLE:
        return [each.id for each in seat.game.heroes]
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


def _illustrate(user: User, handout: Handout, webp: bytes | None) -> None:
    Picture.objects.filter(handouts=handout.pk).delete()
    handout.picture = pictures.store(user, webp) if webp else None


def save(
    user: User,
    seat: Seat,
    handout_id: UUID | None,
    fields: HandoutFields,
    webp: bytes | None,
    key: str | None,
) -> Played:
    """Without an id, it is a new handout."""

    def work(locked: Seat) -> str | None:
        if handout_id:
            handout = get_object_or_404(locked.handouts, pk=handout_id)
        else:
            limits.CAMPAIGN_RECORDS.check(locked.handouts.count())
            handout = Handout(id=new_id(user, seat.campaign.pk, key), campaign=locked.campaign)
        if fields.was is not None and handout.text not in (fields.was, fields.text):
            raise Conflict(handout.text, fields.text)
        if webp or fields.remove_picture:
            _illustrate(user, handout, webp)
        handout.title, handout.text = fields.title, fields.text
        line = _address(locked, handout, fields.audience)
        handout.save()
        return line

    readers = _readers(seat, fields.audience)
    return change(user, seat.campaign.pk, work, key=key, audience=fields.audience, about=readers)


def set_picture(
    user: User, campaign: Id, handout_id: UUID, webp: bytes | None, key: str | None
) -> Played:
    def work(seat: Seat) -> None:
        handout = get_object_or_404(seat.handouts, pk=handout_id)
        _illustrate(user, handout, webp)
        handout.save()

    return change(user, campaign, work, key=key)


def show(user: User, seat: Seat, handout_id: UUID, audience: str, key: str | None) -> Played:
    def work(locked: Seat) -> str | None:
        handout = get_object_or_404(locked.handouts, pk=handout_id)
        line = _address(locked, handout, audience)
        handout.save()
        return line

    readers = _readers(seat, audience)
    return change(user, seat.campaign.pk, work, key=key, audience=audience, about=readers)


def delete(user: User, campaign: Id, handout_id: UUID, key: str | None) -> Played:
    def work(seat: Seat) -> Undoable | None:
        rows = seat.handouts.filter(pk=handout_id)
        if (handout := rows.first()) is None:
            return None
        pictures.set_aside(handout.picture_id)
        # The picture is a change of its own, so that the text comes back even without it.
        picture, handout.picture = handout.picture_id, None
        handout.save()
        changes = [row_changes.changed(handout, "picture_id", picture), *row_changes.delete(rows)]
        return Undoable(f"The handout “{handout.title}” is deleted.", changes)

    return change(user, campaign, work, key=key)


def notes_of(seat: Seat) -> str:
    return (
        GmNotes.objects.filter(campaign=seat.campaign).values_list("text", flat=True).first() or ""
    )


def write_notes(user: User, campaign: Id, text: str, was: str, key: str | None) -> Played:
    def work(seat: Seat) -> None:
        if (theirs := notes_of(seat)) not in (was, text):
            raise Conflict(theirs, text)
        GmNotes.objects.update_or_create(campaign=seat.campaign, defaults={"text": text})

    return change(user, campaign, work, key=key)
