"""The tab of gear, with the party stash, and its panels."""

from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse

from rules.describe import describe, describe_armor, describe_weapon
from rules.engine.actions.trade import STASH
from rules.engine.content import Catalog, Item
from rules.engine.gear import Holder, charges_left, sale_price, why_shop_closed
from rules.engine.repertoire import item_of
from rules.engine.state import Gear
from sheets.views.sheet.frame import Sheet, open_sheet, sheet_page, sheet_panel


@dataclass(slots=True)
class Piece:
    key: str
    gear: Gear
    text: str
    item: Item | None = None
    quantity: int = 1
    charges: int = 0
    """Counted only for a guard."""


def _piece(catalog: Catalog, key: str, gear: Gear) -> Piece:
    if gear.type == "weapon":
        return Piece(key, gear, describe_weapon(gear))
    if gear.type == "armor":
        return Piece(key, gear, describe_armor(gear))
    item = item_of(catalog, gear)
    if item is None:
        return Piece(key, gear, gear.note, None, gear.quantity)
    guards = any(effect.kind == "guard" for effect in item.effects)
    charges = charges_left(catalog, gear) if guards else 0
    return Piece(key, gear, f"{describe(item)} {gear.note}", item, gear.quantity, charges)


def _pieces(sheet: Sheet, holder: Holder) -> list[Piece]:
    pieces = [_piece(sheet.game.catalog, key, gear) for key, gear in holder.gear.items()]
    return sorted(pieces, key=lambda each: (each.gear.name.casefold(), each.key))


def _takers(sheet: Sheet) -> list[tuple[str, str]]:
    others = [(each.id, each.name) for each in sheet.game.party if each is not sheet.character]
    return others if sheet.game.solo else [*others, (STASH, "Party stash")]


@login_required
def inventory(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    context = {
        "pieces": _pieces(sheet, sheet.character),
        "stashed": _pieces(sheet, sheet.game.table.stash),
        "takers": _takers(sheet),
    }
    return sheet_page(request, sheet, "gear/inventory.html", context)


@login_required
def piece(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet, key = open_sheet(request, character_id), request.GET.get("item", "")
    game, in_stash = sheet.game, STASH in request.GET
    gear = (game.table.stash if in_stash else sheet.character).gear.get(key)
    if gear is None:
        raise Http404
    return sheet_panel(
        request,
        sheet,
        "gear/piece.html",
        piece=_piece(game.catalog, key, gear),
        in_stash=in_stash,
        takers=_takers(sheet),
        fetches=sale_price(game, gear),
        why_closed=why_shop_closed(game),
    )


@login_required
def add(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return sheet_panel(request, open_sheet(request, character_id), "gear/find.html")


@login_required
def bux(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    return sheet_panel(request, sheet, "gear/bux.html", takers=_takers(sheet))
