"""Collections of content: a pack as it is stored, and the catalog that a game draws on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from rules.engine.content.classes import CharacterClass
from rules.engine.content.entries import Entry
from rules.engine.content.gear import Item
from rules.engine.content.monsters import Monster
from rules.engine.content.powers import Skill
from rules.engine.refusals import Refusal
from rules.engine.schema import (
    Schema,
)


class Content(Schema):
    """The book's fixtures, or a pack of homebrew."""

    classes: tuple[CharacterClass, ...] = ()
    items: tuple[Item, ...] = ()
    monsters: tuple[Monster, ...] = ()
    custom_skills: tuple[Skill, ...] = ()


E = TypeVar("E", bound=Entry)


def _with(known: Mapping[str, E], entries: Iterable[E]) -> dict[str, E]:
    return {**known, **{entry.slug: entry for entry in entries}}


@dataclass(frozen=True, eq=False)
class Catalog:
    """Everything that a game can draw on, by slug."""

    classes: Mapping[str, CharacterClass] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    monsters: Mapping[str, Monster] = field(default_factory=dict)
    custom_skills: Mapping[str, Skill] = field(default_factory=dict)
    base: "Catalog | None" = None
    """The book, in a catalog that adds homebrew to it."""

    @property
    def book(self) -> "Catalog":
        return self.base or self

    @cached_property
    def for_players(self) -> "Catalog":
        return replace(self, monsters=self.book.monsters) if self.base else self

    def plus(self, content: Content) -> "Catalog":
        return Catalog(
            _with(self.classes, content.classes),
            _with(self.items, content.items),
            _with(self.monsters, content.monsters),
            _with(self.custom_skills, content.custom_skills),
            self.book if self.classes else None,
        )


def look_up(entries: Mapping[str, E], slug: str, what: str) -> E:
    if slug not in entries:
        raise Refusal(f"There is no {what} called “{slug}”.")
    return entries[slug]
