"""Items, weapons and armor: their prices, and moving them in and out of an inventory."""

from rules.engine import limits
from rules.engine.content import Catalog, Item, Weapon
from rules.engine.effects import Guard
from rules.engine.game import Game
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.repertoire import item_of
from rules.engine.state import Character, Gear, Stack, Stash
from rules.engine.terms import times

Holder = Character | Stash


def gear_from(catalog: Catalog, item: Item, quantity: int = 1, variant: int = 0) -> list[Gear]:
    """What goes into an inventory for a catalog item."""
    if item.weapons:
        if not 0 <= variant < len(item.weapons):
            raise Refusal(f"{item.name} does not come in that form.")
        return [item.weapons[variant].model_copy(update={"price": item.price})] * quantity
    if item.armor:
        return [item.armor.model_copy(update={"price": item.price})] * quantity
    homebrew = None if item.slug in catalog.book.items else item
    return [
        Stack(
            item=item.slug, name=item.name, quantity=quantity, price=item.price, homebrew=homebrew
        )
    ]


def forge_price(weapon: Weapon) -> list[tuple[str, int]]:
    """The lines of a made-to-order weapon's price."""
    lines = [(f"d{weapon.die}", int(weapon.die))]
    if weapon.bonus:
        lines.append((f"+{weapon.bonus} damage", limits.WEAPON_BONUS_PRICES[weapon.bonus]))
    lines += [(element.title(), limits.WEAPON_ELEMENT_PRICE) for element in weapon.elements]
    lines += [(status.title(), limits.WEAPON_STATUS_PRICE) for status in weapon.statuses]
    return lines


def sale_price(game: Game, gear: Gear) -> int:
    """What the shop pays for one."""
    return gear.price if game.rules.sell_at_full_price else gear.price // 2


def why_shop_closed(game: Game) -> str | None:
    if game.fight:
        return "The shop is closed during a fight."
    return None if game.table.shop_open else "The GM has closed the shop."


def counted(gear: Gear) -> str:
    return times(gear.quantity, gear.name) if gear.type == "stack" else gear.name


def charges_of(catalog: Catalog, stack: Stack) -> int:
    """How many uses one of these has when it is new."""
    item = item_of(catalog, stack)
    guards = (each.charges for each in item.effects if isinstance(each, Guard)) if item else ()
    return max(guards, default=1)


def charges_left(catalog: Catalog, stack: Stack) -> int:
    return charges_of(catalog, stack) * stack.quantity - stack.used


def carried(holder: Holder, key: str) -> Gear:
    if key not in holder.gear:
        raise Refusal(f"{holder.name[0].upper()}{holder.name[1:]} has no such item.")
    return holder.gear[key]


def stow(game: Game, holder: Holder, gear: Gear) -> str:
    """Add gear to an inventory; give its key there."""
    key = (gear.type == "stack" and _stack_key(holder, gear)) or game.new_id()
    held = holder.gear.get(key)
    if gear.type == "stack" and held is not None and held.type == "stack":
        emptied, used = divmod(held.used + gear.used, charges_of(game.catalog, held))
        quantity = held.quantity + gear.quantity - emptied
        if quantity > limits.MAX_QUANTITY:
            raise Refusal(f"An inventory holds at most {limits.MAX_QUANTITY} of one item.")
        gear = held.model_copy(update={"quantity": quantity, "used": used})
    holder.gear[key] = gear
    if len(holder.gear) > limits.MAX_GEAR:
        raise Refusal(f"An inventory holds at most {limits.MAX_GEAR} kinds of gear.")
    return key


def _stack_key(holder: Holder, stack: Stack) -> str | None:
    twins = (
        key
        for key, held in holder.gear.items()
        if held.type == "stack"
        and (held.item, held.name, held.price, held.note)
        == (None, stack.name, stack.price, stack.note)
    )
    return stack.item or next(twins, None)


def take_out(holder: Holder, key: str, quantity: int = 1) -> Gear:
    """Remove gear from an inventory. A partly used guard is the last of its stack to go."""
    gear = carried(holder, key)
    have = gear.quantity if gear.type == "stack" else 1
    if quantity > have:
        raise Refusal(f"There {'is' if have == 1 else 'are'} only {have} of {gear.name}.")
    if quantity < have:
        holder.gear[key] = gear.model_copy(update={"quantity": have - quantity})
        return gear.model_copy(update={"quantity": quantity, "used": 0})
    del holder.gear[key]
    return gear if gear.type == "stack" else gear.model_copy(update={"equipped": False})


def use_charge(game: Game, character: Character, key: str) -> int:
    """Use a guard once; give the charges that remain."""
    stack = character.gear[key]
    assert stack.type == "stack"
    left = charges_left(game.catalog, stack) - 1
    if left <= 0:
        del character.gear[key]
    else:
        emptied, used = divmod(stack.used + 1, charges_of(game.catalog, stack))
        update = {"quantity": stack.quantity - emptied, "used": used}
        character.gear[key] = stack.model_copy(update=update)
    return left


def why_not_pay(holder: Holder, price: int, what: str) -> str | None:
    if price <= holder.bux:
        return None
    return f"{what} takes {price:,} bux, and {holder.name} has {holder.bux:,}."


def why_not_buy(game: Game, buyer: Holder, price: int, what: str) -> str | None:
    return why_shop_closed(game) or why_not_pay(buyer, price, what)


def pay(holder: Holder, price: int, what: str) -> None:
    refuse_if(why_not_pay(holder, price, what))
    holder.bux -= price


def earn(holder: Holder, bux: int) -> None:
    if holder.bux + bux > limits.MAX_BUX:
        raise Refusal(f"Nobody can hold more than {limits.MAX_BUX:,} bux.")
    holder.bux += bux


def expire_weapons(game: Game, holder: Holder, *ends: str) -> None:
    for key, gear in list(holder.gear.items()):
        if gear.type == "weapon" and gear.until in ends:
            del holder.gear[key]
            about = holder if isinstance(holder, Character) else None
            game.note("gear", f"{gear.name} falls apart.", about)
