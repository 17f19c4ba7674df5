import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from starlette.datastructures import Headers
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from rules.forecast.workers import workers
from sheets.live import relay
from sheets.live.hub import hub
from terramachina.server.bodies import WholeBodies
from terramachina.server.stream import Stream

# Each thread keeps one database connection. Streams hold neither.
THREADS = 8
# One event sets off a redraw for every open page. In a short queue of their own they delay taps
# less, and waste less time in contending for the interpreter.
REDRAW_THREADS = 2


def build() -> ASGIApp:
    django = cast(Any, get_wsgi_application())
    usual: Any = WSGIMiddleware(django, workers=THREADS)
    redraws: Any = WSGIMiddleware(django, workers=REDRAW_THREADS)

    async def pools(scope: Scope, receive: Receive, send: Send) -> None:
        is_redraw = scope["method"] == "GET" and "Redraw" in Headers(scope=scope)
        await (redraws if is_redraw else usual)(scope, receive, send)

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
        for pool in (usual, redraws):
            pool.executor.shutdown(wait=False, cancel_futures=True)
        workers.close()

    return Router(
        [Route("/live/{campaign:uuid}/", Stream(usual.executor), methods=["GET"])],
        redirect_slashes=False,
        default=WholeBodies(pools),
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
