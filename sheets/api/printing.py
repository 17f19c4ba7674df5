"""Printed sheets."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from sheets import access, limits
from sheets.api.frame import caller
from sheets.forms.printing import PrintOptions
from sheets.print.documents import Press

router = Router(tags=["printing"])
_PDF = {"responses": {200: {"description": "A PDF", "content": {"application/pdf": {}}}}}


@router.get("characters/{character_id}/pdf", openapi_extra=_PDF)
@limits.rate_limited(limits.PDFS)
def character_pdf(
    request: HttpRequest, character_id: UUID, options: Query[PrintOptions]
) -> HttpResponse:
    """The printed sheet, with the character file attached."""
    seat = access.seat_beside(caller(request), character_id)
    press = Press(request, options.paper, options.ink)
    return press.character(seat, character_id, options.pages).response()


@router.get("campaigns/{campaign_id}/pdf", openapi_extra=_PDF)
@limits.rate_limited(limits.LONG_PDFS)
def party_pdf(
    request: HttpRequest, campaign_id: UUID, options: Query[PrintOptions]
) -> HttpResponse:
    """The party's overview and sheets, in one file."""
    seat = access.seat_at(caller(request), campaign_id)
    return Press(request, options.paper, options.ink).party(seat, options.pages).response()
