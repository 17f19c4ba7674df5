"""One viewer's compendium: the book, with as much of a campaign's homebrew as they may see."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote
from uuid import UUID

from django.http import HttpRequest
from markupsafe import Markup

from rules.book import book
from rules.engine.content import Catalog, CharacterClass, Entry
from rules.models import Kind
from sheets import access
from sheets.access import Seat
from sheets.markup import mentions
from sheets.markup.templating import url
from sheets.models import Campaign
from sheets.views.pages import user_of

SECTIONS = {
    "classes": "crystal",
    "skills": "wand",
    "items": "potion",
    "monsters": "skull",
    "statuses": "poison",
    "elements": "fire",
    "rules": "book",
}
"""Each with its icon."""


@dataclass
class Reader:
    seat: Seat | None = None

    @cached_property
    def campaign(self) -> Campaign | None:
        return self.seat.campaign if self.seat and not self.seat.campaign.private else None

    @property
    def is_gm(self) -> bool:
        return bool(self.campaign and self.seat and self.seat.is_gm)

    @cached_property
    def catalog(self) -> Catalog:
        return self.seat.catalog if self.seat else book()

    @cached_property
    def _root(self) -> str:
        return url("campaign_compendium", self.campaign.pk) if self.campaign else url("compendium")

    def url(self, section: str, slug: str = "") -> str:
        return f"{self._root}{section}/{slug and f'{quote(slug)}/'}"

    def tabs(self) -> list[tuple[str, str, str]]:
        return [(self.url(name), name.title(), symbol) for name, symbol in SECTIONS.items()]

    def linked(self, text: str) -> Markup:
        return mentions.linked(text, self._root)

    def is_homebrew(self, kind: Kind, entry: Entry) -> bool:
        return entry is not getattr(book(), kind).get(entry.slug)

    def prerequisites(self, crystal: CharacterClass) -> list[CharacterClass]:
        return [self.catalog.classes[s] for s in crystal.prerequisites if s in self.catalog.classes]

    def leads_to(self, crystal: CharacterClass) -> list[CharacterClass]:
        return [
            each for each in self.catalog.classes.values() if crystal.slug in each.prerequisites
        ]


def reader_for(request: HttpRequest, campaign_id: UUID | None) -> Reader:
    return Reader(access.seat_at(user_of(request), campaign_id) if campaign_id else None)
