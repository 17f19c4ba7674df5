"""Moving characters, with their allies, from one campaign to another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db.models import Exists, OuterRef
from django.http import Http404

from rules.engine.facts import Fact
from rules.engine.game import Game
from rules.engine.refusals import Refusal
from rules.engine.table import TRAVELLING_PROMPTS
from rules.engine.wrap_up import settle_move
from sheets import access, live
from sheets.access import Forbidden, Id, Seat
from sheets.models import Campaign, Character, Event, Mention, Share, User
from sheets.play.history import UNDO_REACH
from sheets.play.journal import Played, Ticket, append, begin, commit, locked_seat, once
from sheets.play.roster import check_room, found


class Traveller(NamedTuple):
    origin: Seat
    """Locked, and holding the game as it was before the move."""
    character: str

    @property
    def name(self) -> str:
        return self.origin.character(self.character).name

    @property
    def rows(self) -> list[UUID]:
        game = self.origin.loaded.game
        leader = game.characters[self.character]
        return [UUID(each.id) for each in (leader, *game.allies_of(leader))]


def move_character(user: User, character: Id, to: Id | None, key: str | None = None) -> Played:
    """Bring one's character into a campaign or, with None, out of it. A GM can send one out."""
    ticket = Ticket(user, key, f"move {character} {to}")

    def write() -> Played:
        origin = locked_seat(lambda: access.seat_beside(user, character), *filter(None, [to]))
        origin.require_control(character)
        moved = origin.character(character)
        if moved.is_ally:
            raise Refusal("An ally goes wherever its leader does.")
        if str(to) == str(origin.campaign.pk) or (not to and origin.campaign.private):
            return append(ticket, origin, "move", [], actor=UUID(moved.id))
        if not to:
            return send_out(ticket, origin, [moved.id])[0]
        if not origin.owns(character):
            raise Forbidden(f"Only {moved.name}’s player can take them to another campaign.")
        destination = access.seat_at(user, to)
        if destination.campaign.private:
            raise Http404
        check_room(destination.campaign)
        return bring_in(ticket, [Traveller(origin, moved.id)], destination)

    return once(ticket, write)


def send_out(
    ticket: Ticket, origin: Seat, characters: Sequence[str], *, may_return: bool = False
) -> list[Played]:
    """Give each a private campaign. One played on paper becomes the sender's own."""
    if not characters:
        return []
    travellers = [Traveller(origin, each) for each in characters]
    owners = [origin.cards[each].owner or ticket.user.pk for each in characters]
    names = [each.name for each in travellers]
    homes = found(list(zip(names, owners, strict=True)), private=True)
    way_back = origin.campaign.pk if may_return else None
    for traveller, owner, home in zip(travellers, owners, homes, strict=True):
        rows = Character.objects.filter(pk__in=traveller.rows)
        rows.update(campaign=home, owner=owner, evicted_from=way_back)
    _depart(ticket.user, travellers)
    return [
        _arrive(ticket, [traveller], Seat(ticket.user, home, is_gm=True))
        for traveller, home in zip(travellers, homes, strict=True)
    ]


def bring_in(ticket: Ticket, travellers: Sequence[Traveller], destination: Seat) -> Played:
    """The destination is locked, and has room."""
    rows = Character.objects.filter(pk__in=[row for each in travellers for row in each.rows])
    rows.update(campaign=destination.campaign, evicted_from=None)
    _depart(ticket.user, travellers)
    return _arrive(ticket, travellers, destination)


def _depart(user: User, travellers: Sequence[Traveller]) -> None:
    rows = [row for each in travellers for row in each.rows]
    Share.objects.filter(character__in=rows).delete()
    origins = {each.origin.campaign.pk: each.origin for each in travellers}
    for key, origin in origins.items():
        live.recheck(key)
        if not origin.campaign.private:
            _end_undo(origin.campaign, rows)
            _bid_farewell(user, origin, [each for each in travellers if each.origin is origin])
    if emptied := [key for key, origin in origins.items() if origin.campaign.private]:
        Campaign.objects.filter(pk__in=emptied).delete()


def _end_undo(campaign: Campaign, characters: Sequence[UUID]) -> None:
    """Even if they come back, they may have changed in ways that this log does not know."""
    theirs = Mention.objects.filter(event=OuterRef("pk"), character__in=characters)
    in_reach = Event.objects.filter(campaign=campaign, number__gt=campaign.revision - UNDO_REACH)
    in_reach.filter(Exists(theirs), undoable=True).update(undoable=False)


def _bid_farewell(user: User, origin: Seat, travellers: Sequence[Traveller]) -> None:
    seat = origin.afresh()
    after = _announcing(seat, travellers, "leaves the party")
    for each in travellers:
        settle_move(after, each.character)
    commit(Ticket(user, None, ""), seat, after, "move", [each.character for each in travellers])


def _arrive(ticket: Ticket, travellers: Sequence[Traveller], destination: Seat) -> Played:
    seat = destination.afresh()
    deed = "travels alone" if seat.campaign.private else "joins the party"
    after = _announcing(seat, travellers, deed)
    for origin, character in travellers:
        left = origin.loaded.game
        # Those of characters who stay behind are moot at this table, which drops them.
        for prompt in left.table.prompts.values():
            if prompt.kind in TRAVELLING_PROMPTS:
                after.table.prompts[prompt.id] = replace(prompt, exchange=str(uuid4()))
        settle_move(after, character, from_fight=left.fight is not None)
    return commit(ticket, seat, after, "move", [each.character for each in travellers])


def _announcing(seat: Seat, travellers: Sequence[Traveller], deed: str) -> Game:
    after = begin(seat).copy()
    after.facts = [Fact("note", f"{each.name} {deed}.", each.character) for each in travellers]
    return after
