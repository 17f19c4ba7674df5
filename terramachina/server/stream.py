"""`GET /live/<campaign>/`: the campaign's latest event number, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import Executor
from uuid import UUID

from django.conf import settings
from django.contrib import auth
from django.db import Error, close_old_connections
from django.http import HttpRequest
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from sheets import access
from sheets.live.hub import Follower, hub
from sheets.models import Campaign
from sheets.sign_ins import SessionStore

PING_SECONDS = 20
RETRY_MILLISECONDS = 1000
STREAMS_PER_CAMPAIGN = 200


def admit(request: Request) -> tuple[UUID | None, int] | None:
    """Who is asking and the campaign's latest number, or None if they may not follow it."""
    close_old_connections()  # No middleware runs here.
    visitor = HttpRequest()
    visitor.session = SessionStore(request.cookies.get(settings.SESSION_COOKIE_NAME))
    user = auth.get_user(visitor)
    campaign = request.path_params["campaign"]
    if not access.may_follow(user, campaign, request.query_params.get("share", "")):
        return None
    number = Campaign.objects.filter(pk=campaign).values_list("revision", flat=True).first()
    return None if number is None else (user.pk, number)


class Stream:
    def __init__(self, pool: Executor) -> None:
        self.pool = pool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        follower = Follower(request.path_params["campaign"])
        # Listen before reading the number, so that no event falls between the two.
        hub.add(follower)
        try:
            if refusal := await self._refusal(request, follower):
                await refusal(scope, receive, send)
                return
            response = EventSourceResponse(
                self._events(request, follower),
                sep="\n",
                ping=PING_SECONDS,
                ping_message_factory=lambda: ServerSentEvent("ping", event="ping"),
                send_timeout=PING_SECONDS,
            )
            await response(scope, receive, send)
        finally:
            hub.remove(follower)

    async def _refusal(self, request: Request, follower: Follower) -> PlainTextResponse | None:
        try:
            if not await self._check(request, follower):
                return PlainTextResponse("There is no such campaign.", 404)
        except Error:
            return PlainTextResponse("The database is not answering.", 503)
        if len(hub.followers[follower.campaign]) > STREAMS_PER_CAMPAIGN:
            return PlainTextResponse("Too many pages of this campaign are open.", 429)
        return None

    async def _check(self, request: Request, follower: Follower) -> bool:
        follower.doubted = False
        admitted = await asyncio.get_running_loop().run_in_executor(self.pool, admit, request)
        if admitted:
            follower.user, number = admitted
            follower.number = max(follower.number, number)
        return bool(admitted)

    async def _events(self, request: Request, follower: Follower) -> AsyncIterator[ServerSentEvent]:
        hub.announce(follower.campaign)
        sent = -1
        while True:
            follower.woken.clear()
            try:
                if follower.doubted and not await self._check(request, follower):
                    yield ServerSentEvent("gone", event="gone")
                    return
            except Error:
                return  # The page reconnects, and is checked then.
            if follower.number > sent:
                sent = follower.number
                # A read-only link may be to one sheet, which must not tell of the others.
                if follower.tap and not request.query_params.get("share"):
                    yield ServerSentEvent(follower.tap.model_dump_json(), event="tap")
                yield ServerSentEvent(sent, retry=RETRY_MILLISECONDS)
            if follower.company_changed:
                follower.company_changed = False
                yield ServerSentEvent(len(hub.connected(follower.campaign)), event="presence")
            await follower.woken.wait()
