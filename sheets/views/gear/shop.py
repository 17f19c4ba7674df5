"""The shop and the forge."""

from functools import partial
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse

from rules.compendium import CATEGORY_NAMES, by_category, folded
from rules.engine.actions.trade import Forge
from rules.engine.content import Weapon
from rules.engine.gear import forge_price, why_not_buy, why_shop_closed
from rules.engine.refusals import Refusal
from rules.engine.resolve import why_not
from sheets.forms.actions import action_from
from sheets.views.pages import page_of
from sheets.views.sheet.frame import Sheet, open_own_sheet, open_sheet, sheet_page, sheet_panel

PAGE = 100
_UNNAMED = "This weapon"


@login_required
def shop(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_own_sheet(request, character_id)
    game, query = sheet.game, request.GET.get("q", "").strip()
    wares = by_category(game.catalog)
    if wanted := folded(query):
        wares = [
            each
            for each in wares
            if wanted in folded(f"{each.name} {CATEGORY_NAMES[each.category]}")
        ]
    context = {
        "paged": page_of(request, wares, PAGE),
        "query": query,
        "shelves": CATEGORY_NAMES,
        "why_closed": why_shop_closed(game),
        "why_not_buy": partial(why_not_buy, game, sheet.character),
    }
    return sheet_page(request, sheet, "gear/shop.html", context)


@login_required
def ware(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    item = sheet.game.catalog.items.get(request.GET.get("item", ""))
    if item is None:
        raise Http404
    why = why_not_buy(sheet.game, sheet.character, item.price, item.name)
    return sheet_panel(request, sheet, "gear/ware.html", item=item, why_not=why)


def _quote(sheet: Sheet, order: Forge) -> dict[str, object]:
    return {
        "weapon": order.weapon,
        "lines": forge_price(order.weapon),
        "why_not": why_not(sheet.game, order, sheet.character.id),
    }


@login_required
def forge(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_own_sheet(request, character_id)
    held = sheet.repertoire.weapon(None)
    kind = "gloves" if held.kind == "unarmed" else held.kind
    order = Forge(weapon=Weapon(name=_UNNAMED, kind=kind, die=held.die, hands=held.hands))
    return sheet_page(request, sheet, "gear/forge.html", _quote(sheet, order))


@login_required
def price(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The price of the weapon that the forge's form describes so far."""
    sheet, fields = open_sheet(request, character_id), request.GET.copy()
    fields["action"], fields["weapon.name"] = "forge", _UNNAMED
    try:
        order = action_from(fields)
    except Refusal as refusal:
        raise Http404 from refusal
    assert isinstance(order, Forge)
    return sheet_panel(request, sheet, "gear/quote.html", **_quote(sheet, order))
