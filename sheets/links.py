"""Links that work on other people's devices, with their QR codes."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

import segno
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from sheets.access import Seat
from sheets.models import Share


def public_url(request: HttpRequest | None, path: str) -> str:
    """For invitations and QR codes: the GM may be on localhost, where no phone can follow."""
    if base := settings.PUBLIC_URL or settings.LAN_URL:
        return base + path
    return request.build_absolute_uri(path) if request else f"http://127.0.0.1:8000{path}"


@lru_cache(maxsize=256)
def _qr(address: str) -> str:
    # Any mask scans, and choosing the best of eight is slow.
    return segno.make_qr(address, mask=2).svg_data_uri(light="#fff", omitsize=True)


@dataclass
class Link:
    address: str

    @property
    def qr(self) -> str:
        return _qr(self.address)

    @property
    def is_local(self) -> bool:
        """Whether it stops at this machine, so that a page should suggest `--lan`."""
        return not (settings.PUBLIC_URL or settings.LAN_URL)


def link_to(request: HttpRequest, route: str, token: str) -> Link:
    return Link(public_url(request, reverse(route, args=[token])))


def shares_of(seat: Seat, character: str | None) -> QuerySet[Share]:
    """The link to one sheet or, with None, to the table display."""
    return seat.campaign.shares.filter(character=UUID(character) if character else None)


def share_link(request: HttpRequest, seat: Seat, character: str | None = None) -> Link | None:
    share = shares_of(seat, character).first()
    return (
        link_to(request, "shared_sheet" if character else "display", share.token) if share else None
    )
