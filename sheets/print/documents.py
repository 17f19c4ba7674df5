"""Which pages go into which file. Everything is read through a seat, so no secret is printed."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from django.http import HttpRequest
from django.urls import reverse

from rules.engine.content import Catalog
from rules.engine.refusals import Refusal
from rules.engine.state import Character
from sheets.access import Id, Seat
from sheets.forms.catching_up import Printed
from sheets.forms.printing import Ink, Pages, Paper
from sheets.links import public_url
from sheets.models import Scenario
from sheets.print import cards, characters, crystals, pictures
from sheets.print.overview import overview
from sheets.print.reference import reference
from sheets.print.scenarios import scenario_pages
from sheets.print.typeset import Document, Part
from sheets.transfer.characters import ATTACHMENT, export_character

Printable = Literal[
    "character", "ally", "blank-crystal", "crystals", "rules", "skills", "items", "monsters"
]
USUAL_PAGES: tuple[Pages, ...] = ("overview", "sheet", "allies")
E = TypeVar("E")


@dataclass
class Press:
    """Makes documents on one kind of paper, in one kind of ink."""

    request: HttpRequest | None = None
    paper: Paper = "a4"
    ink: Ink = "colour"

    def character(self, seat: Seat, character_id: Id, pages: Collection[Pages] = ()) -> Document:
        character = seat.character(character_id)
        document = self._document(character.name)
        self._add_characters(document, seat, [character], pages or USUAL_PAGES)
        if not document.parts:
            raise Refusal(f"{character.name} has no such pages. Tick the sheet too.")
        document.files[ATTACHMENT] = json.dumps(export_character(seat, character.id)).encode()
        document.attachments.append(ATTACHMENT)
        return document

    def party(self, seat: Seat, pages: Collection[Pages] = ()) -> Document:
        game, pages = seat.game, pages or USUAL_PAGES
        leaders = game.heroes
        if not leaders:
            raise Refusal("The party has no characters to print yet.")
        document = self._document(seat.campaign.name)
        if "overview" in pages:
            members = [each for leader in leaders for each in (leader, *_allies(seat, leader))]
            document.add(overview(game, seat.campaign.name, members))
        self._add_characters(document, seat, leaders, pages)
        if not document.parts:
            raise Refusal("The party has no such pages. Tick the sheets too.")
        return document

    def scenario(self, seat: Seat, scenario: Scenario) -> Document:
        seat.require_gm()
        return self._document(scenario.name, scenario_pages(seat.game, scenario))

    def printable(self, catalog: Catalog, what: Printable, only: Collection[str] = ()) -> Document:
        """Pages about nobody in particular. `only` narrows a list to these slugs."""
        parts = _printable(catalog, what, only)
        if not parts or parts[0].get("cards") == []:
            raise Refusal("None of those is in the compendium.")
        return self._document(parts[0]["name"] if len(parts) == 1 else "Class Crystals", *parts)

    def _document(self, title: str, *parts: Part) -> Document:
        document = Document(title, self.paper, self.ink)
        document.add(*parts)
        return document

    def _add_characters(
        self, document: Document, seat: Seat, leaders: list[Character], pages: Collection[Pages]
    ) -> None:
        game, depth = seat.game, 2 if "sheet" in pages else 1
        allies = {each.id: _allies(seat, each) if "allies" in pages else [] for each in leaders}
        everyone = [*allies, *(ally.id for group in allies.values() for ally in group)]
        portraits = pictures.portraits(seat, everyone, grey=self.ink == "saving")
        for leader in leaders:
            if "sheet" in pages:
                document.add(self._sheet(document, seat, leader, portraits))
            for ally in allies[leader.id]:
                document.add(self._sheet(document, seat, ally, portraits), depth=depth)
            if "crystals" in pages:
                document.add(*crystals.crystals_of(game.catalog, leader), depth=depth)
            if "cards" in pages and (hand := cards.cards_of(game, leader)):
                document.add(cards.deck(f"{leader.name}: cards", hand), depth=depth)
        if "rules" in pages:
            document.add(reference())

    def _sheet(
        self, document: Document, seat: Seat, character: Character, portraits: dict[str, bytes]
    ) -> Part:
        path = f"{reverse('catch_up', args=[character.id])}?printed={Printed.of(character)}"
        url, portrait = public_url(self.request, path), portraits.get(character.id)
        return characters.sheet(seat.game, character) | {
            "portrait": portrait and document.picture(portrait),
            "qr": {"url": url, "file": document.picture(pictures.qr_code(url))},
        }


def _allies(seat: Seat, leader: Character) -> list[Character]:
    return [each for each in seat.game.allies_of(leader) if each.standing == "active"]


def _chosen(entries: Mapping[str, E], only: Collection[str]) -> Iterable[E]:
    return (entry for slug, entry in entries.items() if not only or slug in only)


def _printable(catalog: Catalog, what: Printable, only: Collection[str]) -> list[Part]:
    match what:
        case "character" | "ally":
            return [characters.blank_sheet(ally=what == "ally")]
        case "blank-crystal":
            return [crystals.blank_crystal()]
        case "rules":
            return [reference()]
        case "crystals":
            return [crystals.crystal(catalog, each) for each in _chosen(catalog.classes, only)]
        case "skills":
            classes, custom = _chosen(catalog.classes, only), _chosen(catalog.custom_skills, only)
            taught = [cards.skill_card(skill, each) for each in classes for skill in each.skills]
            return [cards.deck("Skill cards", taught + [cards.skill_card(s, None) for s in custom])]
        case "items":
            return [cards.deck("Item cards", map(cards.item_card, _chosen(catalog.items, only)))]
        case "monsters":
            forms = map(cards.monster_cards, _chosen(catalog.monsters, only))
            return [cards.deck("Monster cards", (card for each in forms for card in each))]
