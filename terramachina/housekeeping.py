"""What a running server does by itself: the daily backup, and clearing out what has expired."""

import logging
import time
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.utils import timezone

from sheets.demo.visitors import forget_abandoned
from sheets.models import RateCounter, User
from sheets.play.trash import empty_old_trash
from terramachina.backup import write

INTERVAL_SECONDS = 15 * 60

logger = logging.getLogger(__name__)


def keep_house() -> NoReturn:
    while True:
        for chore in (back_up_daily, clear_expired):
            try:
                chore()
            except (CommandError, Error, OSError) as error:
                logger.error("Housekeeping failed, and will be tried again: %s", error)
            except Exception:  # One bug must not end the backups for good.
                logger.exception("Housekeeping failed, and will be tried again.")
            finally:
                connection.close()
        time.sleep(INTERVAL_SECONDS)


def back_up_daily() -> None:
    today = write.folder() / f"daily-{timezone.now():%Y-%m-%d}.zip"
    if not settings.DAILY_BACKUPS or today.exists() or not User.objects.exists():
        return
    write.back_up(today)
    for old in sorted(write.folder().glob("daily-*.zip"))[: -settings.DAILY_BACKUPS]:
        old.unlink()


def clear_expired() -> None:
    call_command("clearsessions")
    empty_old_trash()
    forget_abandoned()
    RateCounter.objects.filter(expires__lt=timezone.now()).delete()
