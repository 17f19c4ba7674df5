"""What an item does, as the book's list of items writes it: "Heals 10 HP"."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, get_args

from pydantic import TypeAdapter

from rules.describe import describe
from rules.describe.phrases import names, sentence, words
from rules.engine import effects
from rules.engine.content import Armor, Category, Item, Weapon
from rules.engine.dice import formula
from rules.engine.effects import Effect
from rules.engine.terms import BASIC_SKILLS, DICE, WEAPON_KINDS, signed
from rules.homebrew import sold_by, usual_target
from rules.imports import wording
from rules.imports.attacks import counted, write_damage
from rules.imports.cells import ELEMENT_WORDS, STATUS_WORDS
from rules.imports.wording import AMOUNT, ELEMENT, STATUS_LIST, amount, named, phrase, several

_EFFECTS = TypeAdapter(tuple[Effect, ...])
_SKILL = rf"(?P<skill>{wording.any_of(BASIC_SKILLS)})"
_OUTCOMES = {"success": "success", "minor success": "minor", "fail": "fail"}
_CATEGORY_OF = {
    "restore": "recovery", "cure": "cure", "mark": "booster", "guard": "guard", "damage": "grenade",
}  # fmt: skip
KIND_WORDS = {
    **{word: word for word in (*get_args(Category), *WEAPON_KINDS) if word != "other"},
    "armour": "armor", "shield": "armor", "potion": "recovery", "healing": "recovery",
    "bomb": "grenade", "hatchet": "axe", "pistol": "gun", "handgun": "gun", "rifle": "gun",
}  # fmt: skip


@dataclass
class _Draft:
    fields: dict[str, Any] = field(default_factory=dict)
    gear: dict[str, Any] = field(default_factory=dict)
    effects: list[dict[str, Any]] = field(default_factory=list)
    outcome: str = ""

    def add(self, found: re.Match[str], kind: str, **fields: object) -> None:
        wording.unconditional(found)
        when = {"on": [self.outcome]} if self.outcome else {}
        self.effects.append({"kind": kind, **when, **fields})


def _restore(draft: _Draft, found: re.Match[str]) -> None:
    size = None if found["amount"].lower() in ("all", "full") else amount(found["amount"])
    pools = found["pools"].lower()
    for pool in ["either"] if "or" in pools else re.findall("[hs]p", pools):
        draft.add(found, "restore", pool=pool, amount=size)


def _damage(draft: _Draft, found: re.Match[str]) -> None:
    elements, piercing = named(found[0], ELEMENT_WORDS), "piercing" in found[0].lower()
    draft.add(found, "damage", dice=amount(found["dice"]), elements=elements, piercing=piercing)
    if found["all"]:
        draft.fields["target"] = "enemies"


def _inflict(draft: _Draft, found: re.Match[str]) -> None:
    if not (found["verb"] or draft.outcome):
        raise ValueError(found[0])
    draft.add(found, "status", statuses=named(found[0], STATUS_WORDS))


def _guard(draft: _Draft, found: re.Match[str]) -> None:
    charges = int(found["count"] or (1 if "once" in found[0].lower() else 2))
    for status in named(found[0], STATUS_WORDS):
        draft.add(found, "guard", status=status, charges=charges)


def _outcome(draft: _Draft, found: re.Match[str]) -> None:
    if "roll" not in draft.fields:
        raise ValueError(found[0])
    draft.outcome = _OUTCOMES[found["outcome"].lower()]


def _roll(draft: _Draft, found: re.Match[str]) -> None:
    wording.unconditional(found)
    draft.fields["roll"] = found["skill"].lower()


_TRAIT = rf"(?:{ELEMENT}|piercing)"
# fmt: off
_PHRASES: tuple[wording.Phrase[_Draft], ...] = (
    (phrase(rf"roll ?\+? ?{_SKILL}"), _roll),
    (phrase(r"(?P<outcome>minor success|success|fail)(?=:)"), _outcome),
    (phrase(rf"(?:(?:heal|restore|recover)s? )?(?P<amount>{AMOUNT}|all|full) "
            r"(?P<pools>[hs]p(?: (?:and|or) [hs]p)?)"), _restore),
    (phrase(rf"(?:immediately )?(?:heal|cure|remove)s? (?:{STATUS_LIST}|all statuses)"),
        lambda d, m: d.add(m, "cure", statuses=named(m[0], STATUS_WORDS))),
    (phrase(r"revives?(?: an? (?:fainted |fallen |knocked.out )?(?:ally|character|player))?"
            rf"(?: in battle)?(?: with (?P<amount>{AMOUNT}) hp)?"),
        lambda d, m: d.add(m, "restore", revives=True, amount=m["amount"] and amount(m["amount"]))),
    (phrase(rf"(?:deals )?(?P<dice>{AMOUNT})(?: {several(_TRAIT)})?(?: piercing)?"
            r"(?: damage| dmg|(?<=d[0-9])$|(?<=d[0-9]{2})$)(?P<all> to all enemies)?"), _damage),
    (phrase(rf"(?P<verb>(?:causes|inflicts) )?{STATUS_LIST}"), _inflict),
    (phrase(rf"epic roll (?:for|on) (?:the )?next {_SKILL}(?: roll)?"),
        lambda d, m: d.add(m, "mark", mark="epic", skill=m["skill"].lower())),
    (phrase(rf"prevents {STATUS_LIST} (?:once|twice|(?P<count>[1-9][0-9]?) times)"), _guard),
    (phrase(rf"(?:gives )?(?P<bonus>[+−-](?:10|[1-9])) to {_SKILL}(?: rolls)?"),
        lambda d, m: d.add(m, "modifier", skills=[m["skill"].lower()],
                           bonus=int(m["bonus"].replace("−", "-")))),
    (phrase(r"(?:\+|adds )?(?P<rating>[0-9]{1,3}) armou?r"),
        lambda d, m: d.gear.update(rating=int(m["rating"]))),
    (phrase(rf"protects against {several(ELEMENT)}"),
        lambda d, m: d.gear.update(elements=named(m[0], ELEMENT_WORDS))),
    (phrase(r"(?P<hands>one|two|1|2)[ -]?(?:handed|hands?|h)"),
        lambda d, m: d.gear.update(hands=2 if m["hands"].lower() in ("two", "2") else 1)),
    (phrase(r"ranged$"), lambda d, m: d.gear.update(ranged=True)),
    (phrase(r"\(?(?:outside (?:of )?(?:battle|combat)(?: only)?|not in a fight)"),
        lambda d, m: d.fields.update(setting="calm")),
    (phrase(r"only in (?:a fight|battle|combat)"), lambda d, m: d.fields.update(setting="fight")),
    (phrase(r"reusable$"), lambda d, m: d.fields.update(reusable=True)),
)
# fmt: on


def read_goods(name: str, text: str, kind: str) -> tuple[dict[str, Any], str]:
    """An item's fields from its rules text and kind, and the wording that was not understood."""
    draft = _Draft()
    unread = wording.read(text, _PHRASES, draft)
    in_name = named(name, KIND_WORDS)
    hits = any(effect["kind"] == "damage" for effect in draft.effects)
    if hits and kind in ("", "weapon"):
        kind = next((word for word in in_name if word in WEAPON_KINDS), kind)
    if kind == "weapon" or kind in WEAPON_KINDS or (hits and "hands" in draft.gear):
        draft.fields.update(category="weapon", weapons=[_weapon(name, kind, draft)])
    elif kind == "armor" or draft.gear.keys() & {"rating", "elements"}:
        draft.fields.update(category="armor", armor=Armor(name=name, **_only(Armor, draft)))
    if draft.gear:
        return {}, text
    found = _EFFECTS.validate_python(draft.effects)
    category = kind or _CATEGORY_OF.get(found[0].kind if found else "", "tool")
    target = usual_target(found) or ("none" if "roll" in draft.fields else None)
    usual: dict[str, Any] = {"category": category, "effects": found}
    usual["target"] = "friend" if category == "booster" and target == "self" else target
    if category == "grenade" and target == "enemy":
        usual |= {"roll": "shoot", "ranged": True}
    return usual | draft.fields, unread


def _only(schema: type[Weapon | Armor], draft: _Draft) -> dict[str, Any]:
    return {key: draft.gear.pop(key) for key in list(draft.gear) if key in schema.model_fields}


def _weapon(name: str, kind: str, draft: _Draft) -> Weapon:
    hit = next((effect for effect in draft.effects if effect["kind"] == "damage"), None)
    rolled = formula(hit["dice"]) if hit else None
    if not hit or not rolled or len(rolled.dice) != 1 or rolled.dice[0] not in DICE:
        raise ValueError("A weapon needs one damage die, such as “1d8+1 Fire damage”.")
    statuses = [each for each in draft.effects if each["kind"] == "status"]
    draft.effects = [each for each in draft.effects if each is not hit and each not in statuses]
    fields = {
        "name": name,
        "kind": kind if kind in WEAPON_KINDS else "other",
        "die": rolled.dice[0],
        "bonus": rolled.bonus,
        "statuses": [status for each in statuses for status in each["statuses"]],
        "piercing": hit["piercing"],
        "elements": hit["elements"],
    }
    return Weapon.model_validate(_only(Weapon, draft) | fields)


def write_kind(item: Item) -> str:
    gear = sold_by(item)
    if isinstance(gear, Weapon) and gear.kind != "other":
        return gear.kind.title()
    return "" if item.category in ("weapon", "armor") and not gear else item.category.title()


def write_goods(item: Item) -> str:
    """Text that reads back as this item or, failing that, its description."""
    gear = sold_by(item)
    if isinstance(gear, Weapon):
        dice = f"d{gear.die}+{gear.bonus}".removesuffix("+0")
        return words(
            sentence(write_damage(dice, gear.elements, gear.piercing)),
            gear.statuses and sentence("causes", names(gear.statuses)),
            gear.hands == 2 and "Two-handed.",
            gear.ranged and "Ranged.",
        )
    if gear:
        protects = gear.elements and sentence("protects against", names(gear.elements))
        return words(f"Adds {gear.rating} armor.", protects)
    text = words(
        *(sentence(_write(effect, item)) for effect in item.effects),
        {"calm": "Not in a fight.", "fight": "Only in a fight."}.get(item.setting),
        item.reusable and "Reusable.",
    )
    listing = item.model_dump(include={"slug", "name", "note", "price"})
    with suppress(ValueError):
        if Item(**listing, **read_goods(item.name, text, item.category)[0]) == item:
            return text
    description = describe(item.model_copy(update={"note": ""}))
    return description and f"Note: {description}"


def _write(effect: Effect, item: Item) -> str:
    match effect:
        case effects.Restore(revives=True):
            return words("revives", effect.amount and f"with {counted(effect.amount)} HP")
        case effects.Restore():
            pool = "HP or SP" if effect.pool == "either" else effect.pool.upper()
            return f"restores {counted(effect.amount or 'all')} {pool}"
        case effects.Cure():
            return f"cures {names(effect.statuses) or 'all statuses'}"
        case effects.Damage():
            dealt = write_damage(effect.dice, effect.elements, effect.piercing)
            return words(dealt, item.target == "enemies" and "to all enemies")
        case effects.Inflict():
            return f"causes {names(effect.statuses)}"
        case effects.Lasting(skill=skill) if skill:
            return f"Epic Roll on the next {skill.title()} roll"
        case effects.Guard():
            return f"prevents {effect.status.title()} {effect.charges} times"
        case effects.Modifier():
            return f"gives {signed(effect.bonus)} to {names(effect.skills)}"
    return ""
