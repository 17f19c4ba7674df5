"""Links that stand in for a password. Only a hash of each is kept."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from sheets.models.accounts import User, digest
from sheets.models.campaigns import Membership, new_token

RETURN_DAYS = 7


class PersonalLink(models.Model):
    """Signs its user in on any device, until it is replaced or their password changes."""

    user = models.OneToOneField(User, models.CASCADE, related_name="personal_link")
    digest = models.CharField(max_length=64, unique=True)
    password_digest = models.CharField(max_length=64)

    @classmethod
    def issue(cls, user: User) -> str:
        token = new_token()
        hashes = {"digest": digest(token), "password_digest": digest(user.password)}
        cls.objects.update_or_create(user=user, defaults=hashes)
        return token

    @classmethod
    def user_for(cls, token: str) -> User | None:
        link = cls.objects.filter(digest=digest(token)).select_related("user").first()
        return link.user if link and link.password_digest == digest(link.user.password) else None


class ReturnLink(models.Model):
    """Passes a locked-out guest's seat to whoever opens it. It never signs in as that guest."""

    membership = models.OneToOneField(Membership, models.CASCADE, related_name="return_link")
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    @classmethod
    def issue(cls, membership: Membership) -> str:
        token, expires = new_token(), timezone.now() + timedelta(days=RETURN_DAYS)
        fresh = {"digest": digest(token), "expires": expires}
        cls.objects.update_or_create(membership=membership, defaults=fresh)
        return token

    @classmethod
    def membership_for(cls, token: str) -> Membership | None:
        seats = Membership.objects.filter(campaign__deleted=None).select_related("user", "campaign")
        found = seats.filter(
            return_link__digest=digest(token), return_link__expires__gt=timezone.now()
        ).first()
        return found if found and found.user.is_guest else None
