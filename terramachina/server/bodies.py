"""Reads each request's whole body before Django sees any of it.

Otherwise a body cut short would reach the view (`by=-12` as `by=-1`), and a few stalled uploads
would hold every thread.
"""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MEGABYTE = 1024 * 1024
GRACE_SECONDS = 20.0
SLOWEST_BYTES_A_SECOND = 8 * 1024


class WholeBodies:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(MEGABYTE) as body:
            try:
                size = await _read(Request(scope, receive), body)
            except ClientDisconnect:
                return
            except HTTPException as problem:
                await _refusal(scope, problem)(scope, receive, send)
                return
            body.seek(0)

            async def replay() -> Message:
                chunk = body.read(MEGABYTE)
                return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

            # Django reads no further than this header says, and chunked requests have none.
            MutableHeaders(scope=scope)["content-length"] = str(size)
            await self.app(scope, replay, send)


async def _read(request: Request, body: IO[bytes]) -> int:
    _check_size(request.headers, int(request.headers.get("content-length", 0)))
    start, size = asyncio.get_running_loop().time(), 0
    try:
        async with asyncio.timeout(GRACE_SECONDS) as deadline:
            async for chunk in request.stream():
                size += body.write(chunk)
                _check_size(request.headers, size)
                deadline.reschedule(start + GRACE_SECONDS + size / SLOWEST_BYTES_A_SECOND)
        body.flush()
    except TimeoutError:
        raise HTTPException(408, "The request took too long to arrive. Try again.") from None
    except OSError:
        raise HTTPException(507, "The server has no room for this upload.") from None
    return size


def _check_size(headers: Headers, size: int) -> None:
    upload = headers.get("content-type", "").startswith("multipart/")
    most = settings.MAX_UPLOAD_BYTES if upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size > most:
        raise HTTPException(413, f"That is too large to send: the limit is {most // MEGABYTE} MB.")


def _refusal(scope: Scope, problem: HTTPException) -> Response:
    if scope["path"].startswith("/api/"):
        return JSONResponse({"detail": problem.detail}, problem.status_code)
    return PlainTextResponse(problem.detail, problem.status_code)
