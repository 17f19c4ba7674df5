"""Giving a character to another player, and taking that back."""

from uuid import UUID

from django.db.models import Q

from rules.engine.facts import Fact
from rules.engine.refusals import Refusal
from sheets import access, limits, live
from sheets.access import Forbidden, Id, Seat
from sheets.models import Character, Event, Share, User
from sheets.play.journal import Played, Ticket, append, locked_seat, once
from sheets.play.row_changes import changed

HAND_OVER = "hand_over"


def hand_over(user: User, character: Id, to: UUID | None, key: str | None = None) -> Played:
    """Give a character and its allies to a member of the campaign or, with None, to paper."""
    ticket = Ticket(user, key, f"hand over {character} {to}")

    def write() -> Played:
        seat = locked_seat(lambda: access.seat_beside(user, character))
        seat.require_control(character)
        given = seat.character(character)
        if given.is_ally:
            raise Refusal("An ally belongs to whoever plays its leader.")
        if seat.campaign.private:
            raise Refusal("Join a campaign first: a character is handed to one of its members.")
        if to is None:
            seat.require_gm()
        taker = _give(seat, given.id, to)
        news = f"{given.name} is now played {f'by {taker.name}' if taker else 'on paper'}."
        handed = changed(Character.objects.get(pk=given.id), "owner_id", seat.cards[given.id].owner)
        facts = [Fact("note", news, given.id)]
        return append(
            ticket, seat.afresh(), HAND_OVER, facts, [given.id], changes=[handed], undoable=True
        )

    return once(ticket, write)


def take_back(seat: Seat, event: Event) -> None:
    """Finish the undo of a hand-over, once the character has its former owner again."""
    character = Character.objects.get(mentions__event=event)
    seat.require_control(character.pk)
    since = character.mentions.filter(pk__gt=event.mentions.get().pk)
    if not seat.is_gm and since.exclude(event__user=seat.user).exists():
        raise Forbidden(f"{character.name} has been played since. Ask their player or the GM.")
    _give(seat, character.pk, character.owner_id)


def _give(seat: Seat, character: Id, to: UUID | None) -> User | None:
    taker = User.objects.filter(memberships__campaign=seat.campaign, pk=to).first() if to else None
    if taker:
        limits.CHARACTERS.check(taker.characters.filter(leader=None).exclude(pk=character).count())
    elif to:
        raise Refusal("That player is not in this campaign.")
    rows = Character.objects.filter(Q(pk=character) | Q(leader=character))
    rows.update(owner=taker)
    # The new player has not chosen to show the sheet to anyone.
    Share.objects.filter(character__in=rows).delete()
    live.recheck(seat.campaign.pk)
    return taker
