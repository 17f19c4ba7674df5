"""Who is where: new campaigns and characters, joining, and moving between campaigns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from django.db.models import Q
from django.http import Http404
from pydantic import TypeAdapter, ValidationError

from rules.engine import state
from rules.engine.facts import TABLE, Fact
from rules.engine.legality import broken_limit
from rules.engine.refusals import Invalid, Refusal, refuse_if
from rules.engine.schema import Name, explain
from rules.engine.table import TRAVELLING_PROMPTS, Prompt
from rules.engine.wrap_up import settle_move
from sheets import access, limits, live
from sheets.access import Forbidden, Id, Seat
from sheets.models import Campaign, Character, Event, Membership, Share, User, storage
from sheets.play.changing import change
from sheets.play.journal import Played, Ticket, append, begin, commit, lock, locked_seat, once

MAX_PLAYER_CHARACTERS = 60
_NAME: TypeAdapter[str] = TypeAdapter(Name)


def campaign_name(text: str) -> str:
    try:
        return _NAME.validate_python(text)
    except ValidationError as error:
        raise Invalid(f"The campaign’s name: {explain(error)}", "name") from error


def check_campaigns(user: User) -> None:
    run = user.memberships.filter(role=Membership.Role.GM, campaign__private=False)
    limits.CAMPAIGNS.check(run.count())


def _found(user: User, name: str, *, private: bool = False) -> Seat:
    """A new, empty campaign with this user as its GM."""
    if not private:
        check_campaigns(user)
    campaign = Campaign.objects.create(name=campaign_name(name), private=private)
    Membership.objects.create(user=user, campaign=campaign, role=Membership.Role.GM)
    return Seat(user, campaign, is_gm=True)


def create_campaign(user: User, name: str, key: str | None = None) -> Played:
    ticket = Ticket(user, key, f"campaign {name}")

    def write() -> Played:
        seat = _found(user, name)
        return append(ticket, seat, "found", [Fact("note", f"{seat.campaign.name} begins.")])

    return once(ticket, write)


def rename(user: User, campaign: Id, name: str, key: str | None = None) -> Played:
    def work(seat: Seat) -> str | None:
        new = campaign_name(name)
        Campaign.objects.filter(pk=campaign).update(name=new)
        return None if new == seat.campaign.name else f"The campaign is now called {new}."

    return change(user, campaign, work, key=key, audience=TABLE)


def join(user: User, invitation: str) -> Seat:
    """Take a player's seat by invitation. Joining twice changes nothing."""
    campaign = access.invited_to(invitation)
    if campaign is None:
        raise Http404
    ticket = Ticket(user, None, "")

    def write() -> Played:
        lock(campaign.pk)
        if access.invited_to(invitation) is None:  # It was renewed while this waited for the lock.
            raise Http404
        limits.CAMPAIGN_RECORDS.check(campaign.memberships.exclude(user=user).count())
        _, is_new = Membership.objects.get_or_create(user=user, campaign=campaign)
        facts = [Fact("note", f"{user.name} sits down at the table.")] if is_new else []
        return append(ticket, access.seat_at(user, campaign.pk), "join", facts)

    return once(ticket, write).seat


def check_room(campaign: Campaign) -> None:
    if campaign.characters.filter(leader=None).count() >= MAX_PLAYER_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_PLAYER_CHARACTERS} player characters.")


def _announce(
    ticket: Ticket,
    seat: Seat,
    action: str,
    who: str,
    text: str,
    owed: Sequence[Prompt] = (),
    *,
    from_fight: bool = False,
) -> Played:
    """Log an arrival or a departure, which a running fight has to allow for."""
    after = begin(seat).copy()
    after.facts = [Fact("note", text, who)]
    after.table.prompts |= {each.id: replace(each, exchange=str(uuid4())) for each in owed}
    settle_move(after, who, from_fight=from_fight)
    return commit(ticket, seat, after, action, actor=UUID(who))


def add_character(
    user: User,
    character: state.Character,
    allies: Sequence[state.Character] = (),
    *,
    campaign: Id | None = None,
    on_paper: bool = False,
    key: str | None = None,
    then: Callable[[list[Character]], None] | None = None,
) -> Played:
    """Store a new character; its id is the event's `actor`. `then` gets the new rows."""
    ticket = Ticket(user, key, f"character {campaign}")

    def write() -> Played:
        if campaign:
            seat = locked_seat(lambda: access.seat_at(user, campaign))
            if seat.campaign.private:
                raise Http404
            check_room(seat.campaign)
        else:
            seat = _found(user, character.name, private=True)
        paper = on_paper and bool(campaign)
        if paper:
            seat.require_gm()
        else:
            limits.CHARACTERS.check(user.characters.filter(leader=None).count())
        for each in (character, *allies):
            refuse_if(broken_limit(seat.campaign.catalog, each))
        rows = storage.insert(seat.campaign, None if paper else user.pk, [character, *allies])
        if then:
            then(rows)
        return _announce(ticket, seat, "create", character.id, f"{character.name}’s story begins.")

    return once(ticket, write)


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
        if to and not origin.owns(character):
            raise Forbidden(f"Only {moved.name}’s player can take them to another campaign.")
        destination = access.seat_at(user, to) if to else None
        if destination and destination.campaign.private:
            raise Http404
        return relocate(ticket, origin, moved.id, destination)

    return once(ticket, write)


def relocate(ticket: Ticket, origin: Seat, character: str, destination: Seat | None) -> Played:
    """Move a character and its allies between locked campaigns; with None, to a private one."""
    name, owner_id = origin.character(character).name, origin.cards[character].owner
    # Those of characters who stay behind are moot at the other table, which drops them.
    owed = [each for each in origin.game.table.prompts.values() if each.kind in TRAVELLING_PROMPTS]
    from_fight = origin.game.fight is not None
    if destination:
        check_room(destination.campaign)
    else:
        owner = User.objects.get(pk=owner_id) if owner_id else ticket.user
        destination, owner_id = _found(owner, name, private=True), owner.pk
    rows = Character.objects.filter(Q(pk=character) | Q(leader=character))
    Event.objects.filter(mentions__character__in=rows, undoable=True).update(undoable=False)
    Share.objects.filter(character__in=rows).delete()
    rows.update(campaign=destination.campaign, owner=owner_id, evicted_from=None)
    live.recheck(origin.campaign.pk)

    if origin.campaign.private:
        live.notify(origin.campaign.pk, origin.campaign.revision + 1)
        origin.campaign.delete()
    else:
        left = origin.afresh()
        _announce(
            Ticket(ticket.user, None, ""), left, "move", character, f"{name} leaves the party."
        )
    arrived = destination.afresh()
    text = f"{name} travels alone." if arrived.campaign.private else f"{name} joins the party."
    return _announce(ticket, arrived, "move", character, text, owed, from_fight=from_fight)
