"""Live updates: tell a campaign's open pages, in every process, that something has changed."""

import logging
from uuid import UUID

from django.db import Error, connection, transaction

from sheets.live.hub import Advanced, Message, Recheck, Tap, hub

CHANNEL = "terramachina"

logger = logging.getLogger(__name__)


def notify(campaign_id: UUID, number: int, tap: Tap | None = None) -> None:
    """Announce the campaign's latest event number, once the transaction, if any, commits."""
    transaction.on_commit(lambda: _publish(Advanced(campaign=campaign_id, number=number, tap=tap)))


def recheck(campaign_id: UUID) -> None:
    """End the streams of those who may no longer follow the campaign."""
    transaction.on_commit(lambda: _publish(Recheck(campaign=campaign_id)))


def connected(campaign_id: UUID) -> set[UUID]:
    """The users who have a page of the campaign open."""
    return hub.connected(campaign_id)


def _publish(message: Message) -> None:
    hub.post(message)
    if connection.vendor != "postgresql":
        return
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message.model_dump_json()])
    except Error as error:
        # The change itself is stored, so its request must not fail.
        logger.warning("Other servers were not told of a change: %s", error)
