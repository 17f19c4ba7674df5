"""The two look-ups that start every request: its session, and then its user.

Building such a query takes several times as long as running it, so these two are written out.
"""

from uuid import UUID

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from sheets.models import User


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        query = "SELECT * FROM django_session WHERE session_key = %s"
        # A cookie can hold anything, and PostgreSQL refuses some of it.
        key = self.session_key if str(self.session_key).isalnum() else None
        for session in Session.objects.raw(query, [key]):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None


class Backend(ModelBackend):
    def get_user(self, user_id: UUID) -> User | None:
        key = User._meta.pk.get_db_prep_value(user_id, connection)
        return next(iter(User.objects.raw("SELECT * FROM sheets_user WHERE id = %s", [key])), None)
