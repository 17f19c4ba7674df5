"""The GM's board, and the party as a player sees it."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from sheets.views.table.frame import open_seat, table_page


@login_required
def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return table_page(request, open_seat(request, campaign_id), "table/board.html")
