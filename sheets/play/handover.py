"""Giving a character to another player."""

from django.db.models import Q

from rules.engine.facts import Fact
from rules.engine.refusals import Refusal
from sheets import access, limits, live
from sheets.access import Id
from sheets.models import Character, Share, User
from sheets.play.journal import Played, Ticket, append, locked_seat, once


def hand_over(user: User, character: Id, to: Id | None, key: str | None = None) -> Played:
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
        members = User.objects.filter(memberships__campaign=seat.campaign)
        taker = next((each for each in members if str(each.pk) == str(to)), None)
        if to is None:
            seat.require_gm()
        elif taker is None:
            raise Refusal("That player is not in this campaign.")
        else:
            limits.CHARACTERS.check(taker.characters.filter(leader=None).count())
        rows = Character.objects.filter(Q(pk=character) | Q(leader=character))
        rows.update(owner=taker)
        # The new player has not chosen to show the sheet to anyone.
        Share.objects.filter(character__in=rows).delete()
        live.recheck(seat.campaign.pk)
        news = f"{given.name} is now played {f'by {taker.name}' if taker else 'on paper'}."
        after = seat.afresh()
        return append(ticket, after, "hand_over", [Fact("note", news, given.id)], [given.id])

    return once(ticket, write)
