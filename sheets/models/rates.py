from django.db import models


class RateCounter(models.Model):
    """How often someone has done something lately. In the database, so that servers share it."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField()
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
