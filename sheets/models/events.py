"""The log: one event for every change to a campaign."""

import uuid

from django.db import models
from django.utils import timezone

from rules.engine.facts import TABLE
from sheets.models.accounts import NAME_LENGTH, User
from sheets.models.campaigns import Campaign
from sheets.models.characters import Character

KEY_LENGTH = 128


class Event(models.Model):
    """It outlives its campaign for as long as it is part of a character's history."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(
        Campaign, models.SET_NULL, null=True, related_name="events", db_index=False
    )
    number = models.PositiveIntegerField()
    root = models.UUIDField(db_index=True, help_text="Shared by the events of one exchange.")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)
    author = models.CharField(max_length=NAME_LENGTH)
    actor = models.UUIDField(null=True, help_text="The character who acted, or was made.")
    action = models.CharField(max_length=40)
    facts = models.JSONField(default=list)
    changes = models.JSONField(default=list, help_text="Each changed value, before and after.")
    audience = models.CharField(max_length=36, default=TABLE, help_text="Its widest fact's.")
    rolled = models.BooleanField(default=False)
    typed = models.BooleanField(default=False, help_text="Real dice were typed in.")
    undoable = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    key = models.CharField(max_length=KEY_LENGTH, null=True, help_text="The idempotency key.")
    request = models.BigIntegerField(default=0, help_text="A checksum of what the key was for.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="numbered_once"),
            models.UniqueConstraint(fields=["user", "key"], name="acts_once"),
        ]


class Mention(models.Model):
    """Puts an event in a character's history, which follows it between campaigns."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="mentions", db_index=False
    )
    event = models.ForeignKey(Event, models.CASCADE, related_name="mentions", db_index=False)

    class Meta:
        indexes = [
            models.Index(fields=["character", "-id"], name="history"),
            models.Index(fields=["event", "character"], name="mentioned"),
        ]
