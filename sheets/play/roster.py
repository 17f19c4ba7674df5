"""Who is where: new campaigns, joining one, and new characters."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.http import Http404
from pydantic import TypeAdapter, ValidationError

from rules.engine import state
from rules.engine.facts import TABLE, Fact
from rules.engine.legality import broken_limit
from rules.engine.refusals import Invalid, Refusal, refuse_if
from rules.engine.schema import Name, explain
from rules.engine.wrap_up import settle_move
from sheets import access, limits
from sheets.access import Id, Seat
from sheets.models import Campaign, Character, Membership, User, storage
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


def found(named: Sequence[tuple[str, UUID]], *, private: bool) -> list[Campaign]:
    """New, empty campaigns, from a name and a GM for each."""
    campaigns = Campaign.objects.bulk_create(
        Campaign(name=campaign_name(name), private=private) for name, _ in named
    )
    Membership.objects.bulk_create(
        Membership(user_id=gm, campaign=campaign, role=Membership.Role.GM)
        for (_, gm), campaign in zip(named, campaigns, strict=True)
    )
    return campaigns


def create_campaign(user: User, name: str, key: str | None = None) -> Played:
    ticket = Ticket(user, key, f"campaign {name}")

    def write() -> Played:
        check_campaigns(user)
        seat = Seat(user, found([(name, user.pk)], private=False)[0], is_gm=True)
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


def room_in(campaign: Campaign) -> int:
    return max(0, MAX_PLAYER_CHARACTERS - campaign.characters.filter(leader=None).count())


def check_room(campaign: Campaign) -> None:
    if not room_in(campaign):
        raise Refusal(f"A campaign holds at most {MAX_PLAYER_CHARACTERS} player characters.")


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
            seat = Seat(user, found([(character.name, user.pk)], private=True)[0], is_gm=True)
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
        after = begin(seat).copy()
        after.facts = [Fact("note", f"{character.name}’s story begins.", character.id)]
        settle_move(after, character.id)
        return commit(ticket, seat, after, "create", [character.id])

    return once(ticket, write)
