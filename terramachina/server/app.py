import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from rules.forecast.workers import workers
from sheets.live import relay
from sheets.live.hub import hub
from terramachina.server.bodies import WholeBodies
from terramachina.server.stream import Stream

# Each thread keeps one database connection. Streams hold neither.
THREADS = 8


def build() -> ASGIApp:
    django = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=THREADS)

    @asynccontextmanager
    async def lifespan(app: object) -> AsyncIterator[None]:
        hub.loop = asyncio.get_running_loop()
        shared = connection.vendor == "postgresql"
        relaying = asyncio.create_task(relay.run()) if shared else None
        yield
        hub.loop = None
        if relaying:
            relaying.cancel()
            await asyncio.wait([relaying])
        django.executor.shutdown(wait=False, cancel_futures=True)
        workers.close()

    return Router(
        [Route("/live/{campaign:uuid}/", Stream(django.executor), methods=["GET"])],
        redirect_slashes=False,
        default=WholeBodies(cast(ASGIApp, django)),
        lifespan=lifespan,
    )


def uvicorn_options() -> dict[str, Any]:
    return {
        "ws": "none",
        "lifespan": "on",
        "log_config": None,
        "access_log": False,  # Paths hold invitations and sign-in links.
        "server_header": False,
        "forwarded_allow_ips": settings.TRUSTED_PROXIES,
        "timeout_keep_alive": 75,
        "timeout_graceful_shutdown": 1,
    }
