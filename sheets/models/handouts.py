"""What a GM writes: handouts for the players, and notes for themselves."""

import uuid

from django.db import models
from django.utils import timezone

from rules.engine.facts import GM
from rules.engine.limits import MAX_NAME
from sheets.models.campaigns import Campaign
from sheets.models.pictures import Picture


class Handout(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    title = models.CharField(max_length=MAX_NAME)
    text = models.TextField(blank=True, help_text="Markdown.")
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="handouts")
    audience = models.CharField(max_length=36, default=GM, help_text="As a fact's.")
    shown = models.DateTimeField(default=timezone.now, help_text="When it got that audience.")

    def __str__(self) -> str:
        return self.title


class GmNotes(models.Model):
    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="gm_notes"
    )
    text = models.TextField(blank=True)
