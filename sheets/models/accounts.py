"""People, and the tokens with which their scripts use the API."""

import hashlib
import secrets
import unicodedata
import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models

NAME_LENGTH = 60


def fold(username: str) -> str:
    """The form in which sign-in names are stored and compared: case and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", username).casefold().split())


def check_name(name: str) -> None:
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise ValidationError("Type a name.")
    if max(len(name), len(fold(name))) > NAME_LENGTH:
        raise ValidationError(f"A name can have at most {NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValidationError("A name cannot hold control characters.")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=fold(username or ""))

    def create_user(self, username: str, password: str | None = None, name: str = "") -> "User":
        user = self.model(username=username, name=name or username)
        user.set_password(password)
        user.save()
        return user

    def create_guest(self, name: str) -> "User":
        guest = self.model(name=name)
        guest.set_unusable_password()
        guest.save()
        return guest


class User(AbstractBaseUser):
    """A player or GM. A guest has only a display name, and is known by their browser's cookie."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    username = models.CharField(max_length=NAME_LENGTH, unique=True, null=True, blank=True)
    real_dice = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = fold(self.username or "") or None
        super().save(*args, **kwargs)

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


def digest(secret: str) -> str:
    # The secrets are long and random, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class ApiToken(models.Model):
    """Only the hash is kept: the token itself is shown once, when it is made."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, user: User, label: str) -> str:
        secret = f"tm_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, label=label, digest=digest(secret))
        return secret

    @staticmethod
    def user_for(secret: str) -> User | None:
        try:
            return User.objects.get(api_tokens__digest=digest(secret))
        except User.DoesNotExist:
            return None
