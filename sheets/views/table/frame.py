"""What every tab of a campaign shares."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from sheets import access
from sheets.access import Seat
from sheets.views.pages import just_played, page, user_of


def open_seat(request: HttpRequest, campaign_id: UUID, *, gm_only: bool = False) -> Seat:
    """The viewer's seat. The private campaign of a lone character has no pages."""
    played = just_played(request)
    if played and played.seat.campaign.pk == campaign_id and played.seat.user == request.user:
        seat = played.seat
    else:
        seat = access.seat_at(user_of(request), campaign_id)
    if seat.campaign.private or (gm_only and not seat.is_gm):
        raise Http404
    return seat


def table_page(
    request: HttpRequest, seat: Seat, template: str, context: Mapping[str, Any] | None = None
) -> HttpResponse:
    shared = {"seat": seat, "campaign": seat.campaign, "game": seat.game}
    return page(request, template, shared | dict(context or {}), live=seat.campaign)
