import uuid

from django.db import models

from sheets.models.accounts import User


class Picture(models.Model):
    """A portrait or a handout's picture. It lives in the database so that servers can share it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    uploader = models.ForeignKey(User, models.SET_NULL, null=True, related_name="pictures")
    webp = models.BinaryField()
    set_aside = models.DateTimeField(null=True, help_text="Unused since, and kept for an undo.")
