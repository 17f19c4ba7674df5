"""Who sits at a table: roles, departures, and the return of a guest."""

from uuid import UUID

from django.db import transaction
from django.http import Http404

from rules.engine.facts import TABLE
from rules.engine.refusals import Refusal
from sheets import live
from sheets.access import Id, Seat
from sheets.models import Campaign, Membership, ReturnLink, User
from sheets.models.campaigns import new_token
from sheets.play.changing import change
from sheets.play.journal import Played, Ticket, lock
from sheets.play.moving import send_out


def member(seat: Seat, user_id: UUID) -> Membership:
    members = seat.campaign.memberships.select_related("user")
    if seat.campaign.private or not (membership := members.filter(user=user_id).first()):
        raise Http404
    return membership


def _step_down(leaving: Membership) -> None:
    others = Membership.objects.filter(campaign=leaving.campaign_id).exclude(pk=leaving.pk)
    if not others.filter(role=Membership.Role.GM).exists():
        raise Refusal("A campaign needs a GM. Make someone else a co-GM first.")
    # They may hold a link that would give them someone else's seat.
    ReturnLink.objects.filter(membership__campaign=leaving.campaign_id).delete()


def renew_invitation(seat: Seat) -> str:
    Campaign.objects.filter(pk=seat.campaign.pk).update(invitation=new_token())
    return "The invitation is renewed. The old link no longer works."


def set_role(user: User, campaign: Id, of: UUID, *, gm: bool, key: str | None = None) -> Played:
    def work(seat: Seat) -> str | None:
        membership = member(seat, of)
        role = Membership.Role.GM if gm else Membership.Role.PLAYER
        if membership.role == role:
            return None
        if not gm:
            _step_down(membership)
        membership.role = role
        membership.save(update_fields=["role"])
        seat.is_gm = gm or membership.user != user
        return f"{membership.user.name} is now a {'GM' if gm else 'player'}."

    return change(user, campaign, work, key=key, audience=TABLE)


def remove(user: User, campaign: Id, whom: UUID, key: str | None = None) -> Played:
    """Leave a campaign or, as its GM, remove someone. Their characters go with them."""
    leaves = whom == user.pk

    def work(seat: Seat) -> str:
        membership = member(seat, whom)
        if membership.role == Membership.Role.GM:
            _step_down(membership)
        theirs = seat.campaign.characters.filter(owner=whom, leader=None)
        send_out(Ticket(user, None, ""), seat, [str(row.pk) for row in theirs])
        membership.delete()
        if not leaves:
            renew_invitation(seat)
        live.recheck(seat.campaign.pk)
        return f"{membership.user.name} leaves the table."

    return change(user, campaign, work, key=key, gm_only=not leaves, audience=TABLE)


@transaction.atomic
def take_seat(user: User, token: str) -> Seat:
    """Use up a return link: that one seat and its characters pass to this user."""
    if waiting := ReturnLink.membership_for(token):
        lock(waiting.campaign_id)
    if (old := ReturnLink.membership_for(token)) is None:
        raise Http404
    campaign = old.campaign
    campaign.characters.filter(owner=old.user).update(owner=user)
    old.delete()
    new, _ = Membership.objects.get_or_create(user=user, campaign=campaign)
    if old.role == Membership.Role.GM:
        Membership.objects.filter(pk=new.pk).update(role=old.role)
    live.recheck(campaign.pk)
    line = f"{old.user.name} is back at the table."
    return change(user, campaign.pk, lambda _: line, gm_only=False, audience=TABLE).seat
