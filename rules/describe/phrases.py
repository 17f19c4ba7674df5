"""The small pieces that descriptions are made of."""

from collections.abc import Iterable

from rules.engine.effects import Chance
from rules.engine.terms import listed


def names(terms: Iterable[str], last: str = "and") -> str:
    return listed((term.title() for term in terms), last)


def dice(text: str) -> str:
    return text.replace("-", "−")


def damage(amount: str, elements: Iterable[str] = (), last: str = "and") -> str:
    return words(dice(amount), names(elements, last), "damage")


def odds(chance: Chance) -> str:
    return f"if a d{chance.die} shows {chance.faces}"


def words(*parts: object) -> str:
    """Join the parts that apply."""
    return " ".join(str(part) for part in parts if part)


def sentence(*parts: object) -> str:
    text = words(*parts)
    return f"{text[0].upper()}{text[1:]}." if text else ""
