"""How much log the GMs of a campaign may store, counted without a query for most events."""

from collections.abc import Iterable

from django.db.models import Sum

from sheets import limits
from sheets.models import Campaign, Event, Membership, User

MEGABYTE = 2**20
ROW_BYTES = 400
"""What an event takes besides its facts and changes."""
WAYS_OUT = ("delete", "restore", "move")
"""These are free, so that a full log traps nobody."""


def charge(campaign: Campaign, events: Iterable[Event], writer: User) -> None:
    """Add events to `campaign.log_bytes`, which the caller stores. Each new megabyte is checked."""
    before = campaign.log_bytes
    campaign.log_bytes += sum(ROW_BYTES + len(f"{each.facts}{each.changes}") for each in events)
    if campaign.log_bytes // MEGABYTE == before // MEGABYTE:
        return
    gm_seats = Membership.objects.filter(role=Membership.Role.GM)
    # A campaign that is being imported has no GM yet.
    gms = list(gm_seats.filter(campaign=campaign).values_list("user", flat=True)) or [writer.pk]
    theirs = Campaign.objects.filter(pk__in=gm_seats.filter(user__in=gms).values("campaign"))
    held = theirs.exclude(pk=campaign.pk).aggregate(held=Sum("log_bytes", default=0))["held"]
    limits.LOG_MEGABYTES.check(held / MEGABYTE, campaign.log_bytes / MEGABYTE)
