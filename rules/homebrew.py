"""What the homebrew forms and the importers agree on."""

from collections.abc import Container, Iterable
from itertools import count

from pydantic_core import ErrorDetails

from rules.engine.content import Armor, Catalog, Item, Weapon
from rules.engine.effects import Active, Cure, Damage, Effect, Inflict, Restore
from rules.engine.refusals import Refusal
from rules.engine.schema import slug_of
from rules.engine.terms import listed

_FAULTS = {
    "missing": "This is needed.",
    "string_too_short": "This is needed.",
    "too_short": "At least {min_length} is needed.",
    "too_long": "There is room for {max_length}.",
    "string_too_long": "There is room for {max_length} characters.",
    "int_parsing": "Write a whole number.",
    "greater_than_equal": "The least is {ge}.",
    "less_than_equal": "The most is {le}.",
}


def plainly(fault: ErrorDetails) -> str:
    """A schema's complaint in a GM's words."""
    if fault["type"] in _FAULTS:
        return _FAULTS[fault["type"]].format(**fault.get("ctx", {}))
    return fault["msg"].removeprefix("Value error, ").rstrip(".") + "."


def free_slug(name: str, taken: Container[str]) -> str:
    """A renamed entry keeps its slug, so a newcomer with its old name needs another."""
    slug = slug_of(name)
    numbered = (f"{slug[:70]}-{number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if slug in taken else slug


def usual_target(effects: Iterable[Effect]) -> str | None:
    """Whom these effects are for, when nobody has said."""
    actives = [effect for effect in effects if isinstance(effect, Active)]
    if any(isinstance(effect, Restore) and effect.revives for effect in actives):
        return "fallen"
    for effect in actives:
        if isinstance(effect, Damage | Inflict) and effect.to == "target":
            return "enemy"
        if isinstance(effect, Restore | Cure):
            return "friend"
    return "self" if actives else None


def on_sale(gear: Weapon | Armor, slug: str = "") -> Item:
    """The item that sells this one weapon or piece of armor."""
    bare = gear.model_copy(update={"price": 0})
    goods = {"weapons": (bare,)} if isinstance(bare, Weapon) else {"armor": bare}
    listing = {"slug": slug, "name": gear.name, "price": gear.price, "category": gear.type}
    return Item.model_validate({**listing, **goods})


def sold_by(item: Item) -> Weapon | Armor | None:
    """The reverse of `on_sale`, for an item that is nothing more than that."""
    gear = item.armor or next(iter(item.weapons), None)
    priced = gear.model_copy(update={"price": item.price}) if gear else None
    return priced if priced and on_sale(priced, item.slug) == item else None


def check_prerequisites(catalog: Catalog) -> None:
    waiting = dict(catalog.classes)
    reachable: set[str] = set()
    while ready := [slug for slug, each in waiting.items() if reachable >= {*each.prerequisites}]:
        reachable.update(ready)
        waiting = {slug: each for slug, each in waiting.items() if slug not in reachable}
    if waiting:
        names = listed(each.name for each in list(waiting.values())[:5])
        raise Refusal(f"{names} would need a class that is missing, or that needs it in turn.")
