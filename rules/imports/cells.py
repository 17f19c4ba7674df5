"""Numbers and lists of the game's terms, as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from rules.engine.terms import (
    ELEMENTS,
    ENEMY_TYPES,
    STATUSES,
    Element,
    EnemyType,
    Status,
    listed,
)

T = TypeVar("T", bound=str)

ELEMENT_WORDS: dict[str, Element] = {
    **{element: element for element in ELEMENTS},
    "wind": "air", "frost": "ice", "cold": "ice", "thunder": "lightning", "electric": "lightning",
    "light": "holy", "darkness": "dark", "shadow": "dark",
}  # fmt: skip
STATUS_WORDS: dict[str, Status] = {
    **{status: status for status in STATUSES},
    "bleeding": "bleed", "blindness": "blind", "blinded": "blind", "burning": "burn",
    "numbness": "numb", "poisoned": "poison", "fear": "scared",
}  # fmt: skip
TYPE_WORDS: dict[str, EnemyType] = {
    **{kind: kind for kind in ENEMY_TYPES},
    "humanoid": "human", "robot": "robotic", "machine": "robotic", "beast": "animal",
    "reptile": "reptilian", "bug": "insect", "swarm": "mob",
}  # fmt: skip

_NOTHING = {"", "none", "n/a", "na", "nil", "null", "nothing", "-", "--", "–", "—"}
_BETWEEN = re.compile(r"[,;|/\n&+]|\band\b", re.IGNORECASE)


def tidy(text: str) -> str:
    """Plain line ends and spaces, and without the apostrophe that keeps a formula from running."""
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    return re.sub(r"^'(?='*[=+@-])", "", re.sub(r"\r\n?", "\n", text).strip())


def is_nothing(text: str) -> bool:
    return text.lower().rstrip(".") in _NOTHING


def number(text: str, unit: str = "") -> int:
    """A whole number, with or without its unit. A blank is 0."""
    bare = unicodedata.normalize("NFKC", text).lower().removesuffix(unit).strip().replace("−", "-")
    if re.fullmatch(r"[0-9]{1,3}[.,]000", bare) or re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", bare):
        raise ValueError(f"“{text}” can be read in two ways. Write it with digits only.")
    if re.fullmatch(r"[+-]?[0-9]{1,15}([.,][0-9]{1,15})?(e[+-]?[0-9]{1,2})?", bare):
        value = Decimal(bare.replace(",", "."))
        if value == int(value):
            return int(value)
    if text:
        raise ValueError(f"“{text[:40]}” is not a whole number.")
    return 0


def parts(text: str, between: re.Pattern[str] = _BETWEEN) -> list[str]:
    found = (part.strip() for part in between.split(text))
    return list(dict.fromkeys(part for part in found if not is_nothing(part)))


def terms(text: str, known: Mapping[str, T], what: str) -> tuple[T, ...]:
    found = []
    for word in (word for part in parts(text) for word in part.split()):
        key = word.lower().rstrip(".")
        term = known.get(key) or known.get(key.removesuffix("s"))
        if term is None:
            choices = listed((each.title() for each in dict.fromkeys(known.values())), "or")
            raise ValueError(f"“{word[:40]}” is not {what}. Use {choices}.")
        found.append(term)
    return tuple(dict.fromkeys(found))
