"""Buying, selling, finding, handing over and equipping."""

from typing import Literal

from pydantic import Field

from rules.engine.actions.base import CharacterAction, TableAction, Waivable
from rules.engine.content import Armor, Weapon, look_up
from rules.engine.effects import Elements
from rules.engine.game import Game
from rules.engine.gear import (
    Holder,
    carried,
    counted,
    earn,
    forge_price,
    gear_from,
    pay,
    sale_price,
    stow,
    take_out,
    why_shop_closed,
)
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.schema import Bux, Key, Name, Note, Quantity, Schema, Slug
from rules.engine.state import Character, Gear, Stack
from rules.engine.terms import listed, times
from rules.engine.turns import take_motion

STASH = "stash"


class Goods(Schema):
    """A catalog item, a name of one's own, a weapon or a piece of armor; and bux."""

    item: Slug | None = None
    variant: int = 0
    """Which form of an item that has several, such as Basic Weapon."""
    name: Name | None = None
    note: Note = ""
    quantity: Quantity = 1
    weapon: Weapon | None = None
    armor: Armor | None = None
    bux: Bux = 0

    def pieces(self, game: Game) -> list[Gear]:
        pieces: list[Gear] = [
            each.model_copy(update={"equipped": False})
            for each in (self.weapon, self.armor)
            if each
        ]
        if self.item:
            item = look_up(game.catalog.items, self.item, "item")
            pieces += gear_from(game.catalog, item, self.quantity, self.variant)
        elif self.name:
            pieces.append(Stack(name=self.name, quantity=self.quantity, note=self.note))
        return pieces


def receive(game: Game, holder: Holder, pieces: list[Gear], bux: int) -> str:
    """Add gear and bux to an inventory; give them in words."""
    if not (pieces or bux):
        raise Refusal("Name an item, or some bux.")
    for piece in pieces:
        stow(game, holder, piece)
    earn(holder, bux)
    names = [counted(piece) for piece in pieces]
    tallied = [times(names.count(name), name) for name in dict.fromkeys(names)]
    return listed([*tallied, *([f"{bux:,} bux"] if bux else [])])


def _purchase(game: Game, buyer: Character, pieces: list[Gear], price: int, waive: bool) -> None:
    if not waive:
        refuse_if(why_shop_closed(game))
        pay(buyer, price, pieces[0].name)
    cost = "free of charge" if waive else f"for {price:,} bux"
    game.note("gear", f"{buyer.name} buys {receive(game, buyer, pieces, 0)} {cost}.", buyer)


class Buy(Waivable):
    action: Literal["buy"] = "buy"
    item: Slug
    quantity: Quantity = 1
    variant: int = 0

    def perform(self, game: Game, character: Character) -> None:
        item = look_up(game.catalog.items, self.item, "item")
        pieces = gear_from(game.catalog, item, self.quantity, self.variant)
        _purchase(game, character, pieces, item.price * self.quantity, self.waive)


class Forge(Waivable):
    """Have a weapon made to order, at the book's price."""

    action: Literal["forge"] = "forge"
    weapon: Weapon

    def perform(self, game: Game, character: Character) -> None:
        if self.weapon.piercing and not self.waive:
            raise Refusal("Piercing has no price, so only the GM can grant it.")
        price = sum(amount for _, amount in forge_price(self.weapon))
        made = self.weapon.model_copy(update={"price": price, "until": None, "equipped": False})
        _purchase(game, character, [made], price, self.waive)


class Sell(Waivable):
    action: Literal["sell"] = "sell"
    item: Key
    """Its key in the inventory: the slug of a catalog item, or an id."""
    quantity: Quantity = 1

    def perform(self, game: Game, character: Character) -> None:
        if not self.waive:
            refuse_if(why_shop_closed(game))
        sold = take_out(character, self.item, self.quantity)
        price = sale_price(game, sold) * self.quantity
        earn(character, price)
        game.note("gear", f"{character.name} sells {counted(sold)} for {price:,} bux.", character)


class Drop(CharacterAction):
    action: Literal["drop"] = "drop"
    item: Key
    quantity: Quantity = 1

    def perform(self, game: Game, character: Character) -> None:
        dropped = take_out(character, self.item, self.quantity)
        take_motion(game, character, "Drop it")
        game.note("gear", f"{character.name} drops {counted(dropped)}.", character)


class Find(Goods, CharacterAction):
    """Add something found or given, at no cost."""

    action: Literal["find"] = "find"

    def perform(self, game: Game, character: Character) -> None:
        found = receive(game, character, self.pieces(game), self.bux)
        game.note("loot", f"{character.name} gets {found}.", character, amount=self.bux)


class Stock(Goods, TableAction):
    """Put treasure in the party stash."""

    action: Literal["stock"] = "stock"

    def perform(self, game: Game) -> None:
        found = receive(game, game.table.stash, self.pieces(game), self.bux)
        game.note("loot", f"The party stash gains {found}.", amount=self.bux)


class Handover(CharacterAction):
    item: Key | None = None
    quantity: Quantity = 1
    bux: Bux = 0

    def move(self, game: Game, character: Character, giver: Holder, taker: Holder) -> str:
        pay(giver, self.bux, "That")
        pieces = [take_out(giver, self.item, self.quantity)] if self.item else []
        if pieces:
            take_motion(game, character, "Hand it over" if giver is character else "Pick it up")
        return receive(game, taker, pieces, self.bux)


class Give(Handover):
    """Hand an item or bux to a party member, or to the stash."""

    action: Literal["give"] = "give"
    to: Key = Field(description=f"A character’s id, or “{STASH}”.")

    def perform(self, game: Game, character: Character) -> None:
        taker = game.table.stash if self.to == STASH else game.character(self.to)
        if taker is character:
            raise Refusal(f"{character.name} already has it.")
        if game.solo and self.to == STASH:
            raise Refusal("Only a party has a stash. Join a campaign first.")
        given = self.move(game, character, character, taker)
        game.note("gear", f"{character.name} hands {given} to {taker.name}.", character)


class Take(Handover):
    """Take an item or bux from the party stash."""

    action: Literal["take"] = "take"

    def perform(self, game: Game, character: Character) -> None:
        taken = self.move(game, character, game.table.stash, character)
        game.note("gear", f"{character.name} takes {taken} from the stash.", character)


class Equip(CharacterAction):
    action: Literal["equip"] = "equip"
    item: Key
    on: bool = True

    def perform(self, game: Game, character: Character) -> None:
        gear = carried(character, self.item)
        if gear.type == "stack":
            raise Refusal(f"{gear.name} works from the inventory.")
        character.gear[self.item] = gear.model_copy(update={"equipped": self.on})
        verb = "equips" if self.on else "puts away"
        game.note("gear", f"{character.name} {verb} {gear.name}.", character)


class EditGear(CharacterAction):
    """Rename or annotate gear, or set the elements that armor protects against."""

    action: Literal["edit_gear"] = "edit_gear"
    item: Key
    name: Name | None = None
    note: Note | None = None
    elements: Elements | None = None

    def perform(self, game: Game, character: Character) -> None:
        gear = carried(character, self.item)
        if self.elements is not None and gear.type != "armor":
            raise Refusal("Only armor’s elements can be changed. Forge a weapon to give it one.")
        update = self.model_dump(include={"name", "note", "elements"}, exclude_none=True)
        character.gear[self.item] = gear.model_copy(update=update)
        game.note("gear", f"{character.name} alters {self.name or gear.name}.", character)
