"""Reads rules text phrase by phrase, and hands back whatever it does not understand."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from rules.engine.dice import formula
from rules.imports.cells import ELEMENT_WORDS, STATUS_WORDS

T = TypeVar("T", bound=str)
Draft = TypeVar("Draft")
Phrase = tuple[re.Pattern[str], Callable[[Draft, re.Match[str]], object]]
"""A pattern, and what it adds to a draft. That raises ValueError to turn the phrase down."""


def any_of(known: Iterable[str]) -> str:
    return rf"(?:{'|'.join(sorted(known, key=len, reverse=True))})\b"


def several(word: str, joiners: str = "and|&") -> str:
    return rf"{word}(?:(?:, | ?[/+] ?|,? (?:{joiners}) ){word}){{0,8}}"


DIE = r"[0-9]{0,3}d[0-9]{1,3}\b"
AMOUNT = rf"(?:{DIE}|[0-9]{{1,4}}\b)(?: ?[+−–-] ?(?:{DIE}|[0-9]{{1,4}}\b)){{0,9}}"
ELEMENT = any_of(ELEMENT_WORDS)
STATUS_LIST = several(any_of(STATUS_WORDS))

_SENTENCE_END = re.compile(r"(?<=[.;!]) |(?<=[a-z]\.)(?=[A-Z])")
_JOINER = re.compile(r" ?(?:[,:()]|\+(?= )|\b(?:and|then|also|plus)\b) ?", re.IGNORECASE)


def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf" ?(?:{pattern})(?![^\W_])", re.IGNORECASE | re.ASCII)


def named(text: str | None, known: Mapping[str, T]) -> tuple[T, ...]:
    """The terms that some matched text mentions."""
    found = (known.get(word) for word in re.findall("[a-z]+", (text or "").lower()))
    return tuple(dict.fromkeys(term for term in found if term))


def amount(text: str) -> str:
    return str(formula(text))


def read(text: str, phrases: Iterable[Phrase[Draft]], draft: Draft) -> str:
    """Apply each sentence to the draft as far as it makes sense, and return the rest."""
    sentences = _SENTENCE_END.split(" ".join(text.split()))
    unread = (_sentence(each.rstrip(".;"), phrases, draft) for each in sentences)
    return " ".join(
        f"{each[0].upper()}{each[1:]}{'' if each[-1] in '!?' else '.'}" for each in unread if each
    )


def _sentence(text: str, phrases: Iterable[Phrase[Draft]], draft: Draft) -> str:
    at = 0
    while at < len(text):
        end = _phrase(text, at, phrases, draft)
        if end is None and at and (joiner := _JOINER.match(text, at)):
            end = joiner.end()
        if end is None:
            break
        at = end
    rest = text[at:].strip()
    return rest if "(" in rest else rest.rstrip(")")


def _phrase(text: str, at: int, phrases: Iterable[Phrase[Draft]], draft: Draft) -> int | None:
    for pattern, apply in phrases:
        if found := pattern.match(text, at):
            try:
                apply(draft, found)
            except ValueError:
                continue
            return found.end()
    return None


def unconditional(found: re.Match[str]) -> None:
    """Turn down a phrase that goes on with "if it is asleep" or "on a 6": the GM judges those."""
    rest = found.string[found.end() :]
    if rest and (_CONDITION.match(rest) or not _JOINER.match(rest)):
        raise ValueError(rest)


_CONDITION = re.compile(
    r"[ ,(]*(?:if|unless|when|while|only|but|on|[0-9]+ ?%)(?!\w)", re.IGNORECASE
)
