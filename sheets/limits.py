"""How often people may do costly things, and how much one account may store."""

import hashlib
import ipaddress
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from sheets.models import RateCounter

P = ParamSpec("P")
R = TypeVar("R")

logger = logging.getLogger(__name__)


class LimitReached(Exception):
    """Its text is for the player. Left uncaught, it is answered with that text and status."""

    status = 409


class TooOften(LimitReached):
    status = 429

    def __init__(self, what: str, wait: timedelta) -> None:
        self.seconds = max(1, math.ceil(wait.total_seconds()))
        minutes = math.ceil(self.seconds / 60)
        when = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"Too many {what}. Try again in {when}.")


@dataclass(frozen=True)
class Rate:
    what: str
    times: int
    minutes: int

    def spend(self, who: object) -> None:
        """Count one more for that user id or address, or raise `TooOften`."""
        now = timezone.now()
        fresh = {"count": 0, "expires": now + timedelta(minutes=self.minutes)}
        with transaction.atomic():
            counters = RateCounter.objects.select_for_update()
            counter, _ = counters.get_or_create(key=self._key(who), defaults=fresh)
            if counter.expires <= now:
                counter = RateCounter(key=counter.key, **fresh)
            if counter.count >= self.times * settings.RATE_SCALE:
                raise TooOften(self.what, counter.expires - now)
            counter.count += 1
            counter.save()
        if counter.count == self.times * settings.RATE_SCALE:  # Once, however long it goes on.
            logger.warning("Someone has reached the limit on %s.", self.what)

    def forgive(self, who: object) -> None:
        RateCounter.objects.filter(key=self._key(who)).delete()

    def _key(self, who: object) -> str:
        return hashlib.sha256(f"{self.what}:{who}".encode(errors="replace")).hexdigest()


# What is counted by address leaves room for a whole club behind one router.
PASSWORDS = Rate("wrong passwords", 10, minutes=10)
SIGN_INS = Rate("sign-ins from this network", 200, minutes=10)
SIGN_UPS = Rate("new accounts from this network", 60, minutes=60)
JOINS = Rate("attempts to join", 120, minutes=60)
PDFS = Rate("PDFs", 120, minutes=1)
LONG_PDFS = Rate("long PDFs", 30, minutes=1)
IMPORTS = Rate("imports", 60, minutes=1)
CHARACTER_FILES = Rate("character files", 600, minutes=1)  # A script can fill an account at once.
EXPORTS = Rate("downloads", 60, minutes=1)
UPLOADS = Rate("pictures", 30, minutes=1)
FORECASTS = Rate("forecasts", 60, minutes=1)


def address(request: HttpRequest) -> str:
    """The caller's network. The server has already looked behind trusted proxies, and no others."""
    remote: str = request.META.get("REMOTE_ADDR", "")
    try:
        ip = ipaddress.IPv6Address(remote)
    except ValueError:
        return remote
    # One household holds a whole /64.
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


def rate_limited(
    rate: Rate,
) -> Callable[[Callable[Concatenate[HttpRequest, P], R]], Callable[..., R]]:
    """Count each call of a view against its user, or against the address of a stranger."""

    def decorate(view: Callable[Concatenate[HttpRequest, P], R]) -> Callable[..., R]:
        @wraps(view)
        def limited(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> R:
            user = getattr(request, "auth", None) or request.user
            rate.spend(user.pk or address(request))
            return view(request, *args, **kwargs)

        return limited

    return decorate


@dataclass(frozen=True)
class Quota:
    what: str
    most: int

    def check(self, held: float, adding: float = 1) -> None:
        most = self.most * settings.QUOTA_SCALE
        if held + adding > most:
            raise LimitReached(f"The limit is {most:,} {self.what}. Delete some to make room.")


CHARACTERS = Quota("characters for one account", 500)
CAMPAIGNS = Quota("campaigns for one account", 100)
PACK_ENTRIES = Quota("entries in one pack", 5000)
CAMPAIGN_RECORDS = Quota("of these in one campaign", 1000)
PICTURE_MEGABYTES = Quota("MB of pictures for one account", 200)
LOG_MEGABYTES = Quota("MB of logs in the campaigns that one account runs", 1000)
API_TOKENS = Quota("API tokens for one account", 50)
