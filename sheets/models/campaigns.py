"""Campaigns, who belongs to them, and the links that show them to others."""

import secrets
import uuid

from django.db import models

from rules.engine.content import Catalog
from rules.engine.limits import MAX_NAME
from rules.models import Pack, catalog_of
from sheets.models.accounts import User


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Campaign(models.Model):
    """A party and its GM. A character outside any campaign has a private one to itself."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    private = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0, help_text="The latest event's number.")
    log_bytes = models.BigIntegerField(default=0, help_text="About how much its events take.")
    table = models.JSONField(default=dict, help_text="The engine's Table.")
    fight_id = models.UUIDField(null=True, db_index=True, help_text="Finds the table's fight.")
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    pack = models.ForeignKey(Pack, models.SET_NULL, null=True, related_name="+")
    pack_revision = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def catalog(self) -> Catalog:
        return catalog_of(self.pack_id, self.pack_revision)

    def rolling_own(self) -> tuple[str, ...]:
        """Player characters who are asked for their initiative: with real dice, or on paper."""
        heroes = self.characters.filter(standing="active", leader=None, deleted=None)
        asked = heroes.filter(models.Q(owner__real_dice=True) | models.Q(owner=None))
        return tuple(map(str, asked.values_list("pk", flat=True)))


class Membership(models.Model):
    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player"

    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=6, choices=Role, default=Role.PLAYER)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_seat_each")]


class Share(models.Model):
    """A read-only link to the table display or, with a character, to one sheet."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="shares")
    character = models.ForeignKey("Character", models.CASCADE, null=True, related_name="shares")
    created = models.DateTimeField(auto_now_add=True)
