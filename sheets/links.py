"""A link for another device, with its QR code."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

import segno
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from sheets.access import Seat
from sheets.addresses import only_this_computer, public_url
from sheets.models import Share


@lru_cache(maxsize=256)
def _qr(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)


@dataclass
class Link:
    address: str

    @property
    def qr(self) -> str:
        return _qr(self.address)

    @property
    def is_local(self) -> bool:
        return only_this_computer()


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
