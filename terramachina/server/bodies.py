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
ROOM_IN_UPLOADS = 3
"""Anyone can send a body, so all that wait on disk may be only this many of the largest size."""


class WholeBodies:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.on_disk: dict[IO[bytes], int] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(MEGABYTE) as body:
            try:
                size = await self._read(Request(scope, receive), body)
            except ClientDisconnect:
                pass
            except HTTPException as problem:
                await _refusal(scope, problem)(scope, receive, send)
            else:
                # Django reads no further than this header says, and chunked requests have none.
                MutableHeaders(scope=scope)["content-length"] = str(size)
                await self.app(scope, _replay(body, size), send)
            finally:
                self.on_disk.pop(body, None)

    async def _read(self, request: Request, body: IO[bytes]) -> int:
        _check_size(request.headers, int(request.headers.get("content-length", 0)))
        start, size = asyncio.get_running_loop().time(), 0
        try:
            async with asyncio.timeout(GRACE_SECONDS) as deadline:
                async for chunk in request.stream():
                    size += body.write(chunk)
                    _check_size(request.headers, size)
                    self._check_room(body, size)
                    deadline.reschedule(start + GRACE_SECONDS + size / SLOWEST_BYTES_A_SECOND)
            body.flush()
        except TimeoutError:
            raise HTTPException(408, "The request took too long to arrive. Try again.") from None
        except OSError:
            raise HTTPException(507, "The server has no room for this upload.") from None
        return size

    def _check_room(self, body: IO[bytes], size: int) -> None:
        if size > MEGABYTE:
            self.on_disk[body] = size
            if sum(self.on_disk.values()) > ROOM_IN_UPLOADS * settings.MAX_UPLOAD_BYTES:
                raise HTTPException(429, "Too many large files are arriving. Try again shortly.")


def _replay(body: IO[bytes], size: int) -> Receive:
    body.seek(0)

    async def receive() -> Message:
        chunk = body.read(MEGABYTE)
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

    return receive


def _check_size(headers: Headers, size: int) -> None:
    upload = headers.get("content-type", "").startswith("multipart/")
    most = settings.MAX_UPLOAD_BYTES if upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size > most:
        raise HTTPException(413, f"That is too large to send: the limit is {most // MEGABYTE} MB.")


def _refusal(scope: Scope, problem: HTTPException) -> Response:
    if scope["path"].startswith("/api/"):
        return JSONResponse({"detail": problem.detail}, problem.status_code)
    return PlainTextResponse(problem.detail, problem.status_code)
