"""The two look-ups that start every request: its session, and then its user."""

from datetime import timedelta
from uuid import UUID

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from sheets.models import User
from sheets.models.prepared import prepared


@prepared
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


@prepared
def _users(user_id: UUID) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        # A cookie can hold anything, and PostgreSQL refuses some of it.
        key = str(self.session_key)
        for session in _sessions(key) if key.isalnum() else ():
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None


class Backend(ModelBackend):
    def get_user(self, user_id: UUID) -> User | None:
        user, now = next(iter(_users(user_id)), None), timezone.now()
        # Guests who have left are forgotten, and one who only looks has not left.
        if user and user.is_guest and user.last_login and now - user.last_login > timedelta(days=1):
            User.objects.filter(pk=user.pk).update(last_login=now)
        return user
