"""Deleting characters and campaigns, bringing them back within 30 days, and closing an account."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone

from rules.engine.facts import Fact
from rules.engine.refusals import Refusal
from rules.models import Pack
from sheets import access, live, pictures
from sheets.access import Forbidden, Id, Seat
from sheets.models import Campaign, Character, Event, Membership, User
from sheets.play.journal import Played, Ticket, append, lock, locked_seat, once
from sheets.play.moving import Traveller, bring_in, send_out
from sheets.play.roster import room_in

KEPT_FOR = timedelta(days=30)
FORMER_PLAYER = "A former player"


def trash_of(user: User) -> QuerySet[Campaign]:
    """Deleted campaigns, among them the private ones of deleted characters."""
    run = Campaign.objects.filter(memberships__user=user, memberships__role=Membership.Role.GM)
    return run.filter(deleted__gt=timezone.now() - KEPT_FOR).order_by("-deleted")


def _bin(ticket: Ticket, seat: Seat, name: str) -> Played:
    Campaign.objects.filter(pk=seat.campaign.pk).update(deleted=timezone.now(), name=name)
    live.recheck(seat.campaign.pk)
    return append(ticket, seat, "delete", [Fact("note", f"{name} is deleted.")])


def delete_character(user: User, character: Id) -> Played:
    ticket = Ticket(user, None, "")

    def write() -> Played:
        seat = locked_seat(lambda: access.seat_beside(user, character))
        sheet = seat.character(character)
        if sheet.is_ally:
            raise Refusal("An ally is removed on its leader’s sheet.")
        if not (seat.owns(sheet.id) or (seat.is_gm and seat.cards[sheet.id].owner is None)):
            raise Forbidden(f"Only {sheet.name}’s player can delete them.")
        alone = seat
        if not seat.campaign.private:
            alone = send_out(ticket, seat, [sheet.id], may_return=True)[0].seat
        # One that is played on paper waits without an owner, to come back as it was.
        alone.campaign.characters.update(deleted=timezone.now(), owner=seat.cards[sheet.id].owner)
        return _bin(ticket, alone, sheet.name)

    return once(ticket, write)


def delete_campaign(user: User, campaign: Id) -> Played:
    """Players keep their characters. Those on paper stay with the campaign."""
    ticket = Ticket(user, None, "")

    def write() -> Played:
        seat = locked_seat(lambda: access.seat_at(user, campaign))
        seat.require_gm()
        if seat.campaign.private:
            raise Http404
        _send_players_home(user, seat)
        return _bin(ticket, seat, seat.campaign.name)

    return once(ticket, write)


def _send_players_home(user: User, seat: Seat) -> None:
    owned = seat.campaign.characters.filter(leader=None).exclude(owner=None)
    heroes = list(map(str, owned.values_list("pk", flat=True)))
    send_out(Ticket(user, None, ""), seat, heroes, may_return=True)


def restore(user: User, campaign: Id) -> Played:
    """Bring back what is in the trash, and reunite characters with the party they left."""
    ticket = Ticket(user, None, "")

    def write() -> Played:
        parted = Character.objects.filter(Q(campaign=campaign) | Q(evicted_from=campaign))
        ways = parted.filter(leader=None).values_list("campaign", "evicted_from")
        parties = {home: party for home, party in ways if party}
        lock(campaign, *parties, *parties.values())
        if not Campaign.objects.filter(pk=campaign, pk__in=trash_of(user)).update(deleted=None):
            raise Http404
        Character.objects.filter(campaign__pk=campaign).update(deleted=None)
        seat = access.seat_at(user, campaign)
        played = append(ticket, seat, "restore", [Fact("note", f"{seat.campaign.name} is back.")])
        for party in set(parties.values()):
            _reunite(ticket, party, list(parties))
        # Outside a campaign there is no GM to keep a sheet on paper.
        Character.objects.filter(campaign__pk=campaign, campaign__private=True).update(owner=user)
        return played

    return once(ticket, write)


def _reunite(ticket: Ticket, party: UUID, homes: Sequence[UUID]) -> None:
    """Those stay alone who have lost their seat there, or for whom the party has no room."""
    seated = Membership.objects.filter(campaign=party, campaign__deleted=None)
    members = set(seated.values_list("user", flat=True))
    waiting = Character.objects.filter(
        evicted_from=party, campaign__in=homes, leader=None, deleted=None
    )
    travellers = [
        Traveller(Seat(ticket.user, row.campaign, is_gm=True), str(row.pk))
        for row in waiting.select_related("campaign").order_by("created")
        if (row.owner_id or ticket.user.pk) in members
    ]
    if travellers:
        destination = access.seat_at(ticket.user, party)
        if fitting := travellers[: room_in(destination.campaign)]:
            bring_in(ticket, fitting, destination)


@transaction.atomic
def erase(campaigns: QuerySet[Campaign]) -> None:
    doomed = dict(campaigns.values_list("pk", "pack"))
    Campaign.objects.filter(pk__in=doomed).delete()
    Pack.objects.filter(pk__in=filter(None, doomed.values())).delete()
    Event.objects.filter(campaign=None, mentions=None).delete()
    awaiting_undo = Q(set_aside__gt=timezone.now() - KEPT_FOR, uploader__isnull=False)
    pictures.unused().exclude(awaiting_undo).delete()


def empty_old_trash() -> None:
    erase(Campaign.objects.filter(deleted__lte=timezone.now() - KEPT_FOR))


@transaction.atomic
def close_account(user: User) -> None:
    """Erase a user, their characters and the campaigns that they alone run."""
    campaigns = list(user.memberships.values_list("campaign", flat=True))
    lock(*campaigns)
    for key in list(user.characters.filter(leader=None, deleted=None).values_list("pk", flat=True)):
        delete_character(user, key)
    other_gms = Membership.objects.filter(role=Membership.Role.GM).exclude(user=user)
    run = user.memberships.filter(role=Membership.Role.GM).values("campaign")
    alone = Campaign.objects.filter(pk__in=run).exclude(memberships__in=other_gms)
    for campaign in alone.filter(deleted=None, private=False):
        _send_players_home(user, Seat(user, campaign, is_gm=True))
    Event.objects.filter(user=user).update(author=FORMER_PLAYER)
    user.pictures.update(set_aside=None)
    erase(alone)
    user.delete()
    for key in campaigns:
        live.recheck(key)
