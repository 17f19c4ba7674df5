"""What every tab of a sheet shares."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from rules.engine.game import Game
from rules.engine.repertoire import Repertoire
from rules.engine.state import Character
from sheets import access
from sheets.access import Seat
from sheets.markup.templating import url
from sheets.models import Campaign
from sheets.play import history
from sheets.views.pages import just_played, page, user_of


@dataclass
class Sheet:
    """One character, as one viewer may see it."""

    seat: Seat
    character: Character
    share: str = ""
    """The token of the read-only link that it was opened with."""

    game: Game = field(init=False)
    campaign: Campaign = field(init=False)
    repertoire: Repertoire = field(init=False)
    can_edit: bool = field(init=False)
    is_gm: bool = field(init=False)
    act: str = field(init=False)
    """Where the character's actions are posted."""

    def __post_init__(self) -> None:
        self.game, self.campaign = self.seat.game, self.seat.campaign
        self.repertoire = self.game.repertoire(self.character)
        self.can_edit, self.is_gm = self.seat.controls(self.character.id), self.seat.is_gm
        self.act = url("act", self.character.id)


def open_sheet(request: HttpRequest, character_id: UUID) -> Sheet:
    played = just_played(request)
    if played and str(character_id) in played.seat.game.characters:
        seat = played.seat
    else:
        seat = access.seat_beside(user_of(request), character_id)
    return Sheet(seat, seat.character(character_id))


def open_own_sheet(request: HttpRequest, character_id: UUID) -> Sheet:
    """For a page that only the character's player and the GM have."""
    sheet = open_sheet(request, character_id)
    if not sheet.can_edit:
        raise Http404
    return sheet


def _shown_event(request: HttpRequest) -> int | None:
    """The number of the latest event that a page which is catching up already shows."""
    number = re.fullmatch("[0-9]{1,9}", request.headers.get("Shown", ""))
    return int(number[0]) if number else None


def sheet_page(
    request: HttpRequest,
    sheet: Sheet,
    template: str,
    context: Mapping[str, Any] | None = None,
    regions: Sequence[str] = ("main",),
) -> HttpResponse:
    context = {"sheet": sheet, **(context or {})}
    response = page(
        request, template, context, live=sheet.campaign, share=sheet.share, regions=regions
    )
    # A page that catches up is told what befell its owner since.
    shown = _shown_event(request)
    if shown is not None and not sheet.share and (facts := history.news(sheet.seat, shown)):
        response.write(render_to_string("sheet/news.html", {"facts": facts}))
    return response


def sheet_panel(request: HttpRequest, sheet: Sheet, template: str, **context: Any) -> HttpResponse:
    """A fetched panel for whoever controls the character."""
    if not sheet.can_edit:
        raise Http404
    return render(request, template, {"sheet": sheet, **context})
