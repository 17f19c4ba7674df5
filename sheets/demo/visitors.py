"""Forgets the guests who tried the sample party, made nothing of their own, and never came back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from rules.engine.actions import combat, fights, overruling, recovery, rolling
from rules.engine.actions.base import Action
from rules.engine.schema import by_action
from sheets.models import Campaign, Event, Membership, User
from sheets.play.journal import lock
from sheets.play.trash import close_account

NAME = "Visitor"
SAMPLE = "sample"
"""The event that ends the sample's script. Whatever follows it is the visitor's doing."""
KEPT_FOR = timedelta(days=30)
TRYING = {"undo", *by_action(Action, (rolling, recovery, combat, fights, overruling))}
"""Rolling and fighting. Any other change makes the party the visitor's own."""
LONGEST_TRY = 100
"""In events."""
AT_ONCE = 200


def abandoned() -> QuerySet[User]:
    long_ago = timezone.now() - KEPT_FOR
    handed_over = Event.objects.filter(campaign=OuterRef("pk"), action=SAMPLE).values("number")
    since = Event.objects.filter(campaign=OuterRef("pk"), number__gt=OuterRef("start"))
    company = Membership.objects.filter(campaign=OuterRef("campaign")).exclude(pk=OuterRef("pk"))
    tried = (
        Campaign.objects.filter(pk=OuterRef("campaign"))
        .annotate(start=Subquery(handed_over[:1]))
        .filter(revision__lte=F("start") + LONGEST_TRY)
        .exclude(Exists(since.filter(~Q(action__in=TRYING) | Q(created__gt=long_ago))))
    )
    own = Membership.objects.filter(~Exists(tried) | Exists(company), user=OuterRef("pk"))
    guests = User.objects.filter(name=NAME, username=None, personal_link=None, api_tokens=None)
    return guests.filter(~Exists(own), last_login__lt=long_ago)


def forget_abandoned() -> None:
    for visitor in abandoned()[:AT_ONCE]:
        with transaction.atomic():
            lock(*visitor.memberships.values_list("campaign", flat=True))
            if abandoned().filter(pk=visitor.pk).exists():  # They may just have come back.
                close_account(visitor)
