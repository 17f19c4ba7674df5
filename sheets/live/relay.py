"""Carries the hub's messages between processes with PostgreSQL's LISTEN and NOTIFY."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, NoReturn

import psycopg
from django.db import connection
from pydantic import TypeAdapter, ValidationError

from sheets.live import CHANNEL
from sheets.live.hub import ROLL_CALL_SECONDS, Message, Present, RollCall, hub

RETRY_SECONDS = 0.5
# Without probes, a connection dropped by the network would look merely quiet.
KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}

logger = logging.getLogger(__name__)
messages: TypeAdapter[Message] = TypeAdapter(Message)

Link = psycopg.AsyncConnection[Any]


async def run() -> NoReturn:
    """Relay until cancelled, connecting again whenever the database goes away."""
    params: dict[str, Any] = KEEPALIVES | connection.get_connection_params()
    del params["cursor_factory"]
    lost = False
    while True:
        try:
            async with (
                await Link.connect(autocommit=True, **params) as ear,
                await Link.connect(autocommit=True, **params) as mouth,
                asyncio.TaskGroup() as tasks,
            ):
                await ear.execute(f"LISTEN {CHANNEL}")
                if lost:
                    logger.info("Live updates are connected to the database again.")
                lost = False
                outbox = hub.outbox = asyncio.Queue[Message]()
                outbox.put_nowait(RollCall())
                for campaign in hub.followers:  # Whatever was said meanwhile went unheard.
                    hub.doubt(campaign)
                tasks.create_task(_listen(ear))
                tasks.create_task(_speak(mouth, outbox))
                tasks.create_task(_repeat_presence())
        except* psycopg.Error as errors:
            if not lost:
                logger.warning("Live updates lost the database: %s", errors.exceptions[0])
            lost = True
        finally:
            hub.outbox = None
        await asyncio.sleep(RETRY_SECONDS)


async def _listen(link: Link) -> None:
    async for notice in link.notifies():
        with suppress(ValidationError):  # From another release, during an upgrade.
            message = messages.validate_json(notice.payload)
            if not (isinstance(message, Present) and message.process == hub.process):
                hub.receive(message)


async def _speak(link: Link, outbox: asyncio.Queue[Message]) -> None:
    while True:
        message = await outbox.get()
        await link.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message.model_dump_json()])


async def _repeat_presence() -> None:
    while True:
        await asyncio.sleep(ROLL_CALL_SECONDS)
        hub.receive(RollCall())
        hub.forget_the_silent()
