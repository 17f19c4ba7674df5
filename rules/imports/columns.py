"""Which column is which, under the names that people give them."""

import re
from dataclasses import dataclass, field
from typing import Literal

Shelf = Literal["monsters", "items"]

_SHARED = {
    "Name": "name, title, monster, enemy, creature, item, foe, weapon",
    "Description": "description, desc, note, flavor, flavour, flavortext, detail, comment, lore",
}
_SYNONYMS: dict[Shelf, dict[str, str]] = {
    "monsters": {
        **_SHARED,
        "HP": "hp, hitpoint, health, healthpoint, life, lifepoint",
        "Armor": "armor, armour, armorrating, armourrating, defense, defence, def, ac",
        "Elements": "element, defensiveelement, elementaldefense, protection, affinity, "
        "resistance, resist",
        "Types": "type, kind, category, family",
        "Habitats": "habitat, location, environment, terrain, biome, region, area, foundin",
        "Attacks": "attack, attackname, move, ability, action, specialattack, damage, dmg, "
        "attackdamage",
        "Immunities": "immunity, immune, immuneto",
        "Weaknesses": "weakness, weak, weakto, weakagainst, vulnerability, vulnerable",
    },
    "items": {
        **_SHARED,
        "Price": "price, cost, bux, value, costinbux, priceinbux",
        "Type": "type, category, kind",
        "Effect": "effect, rule, use, damage",
    },
}
HEADINGS = {shelf: tuple(columns) for shelf, columns in _SYNONYMS.items()}
_REPEATABLE = {"Description", "Elements", "Types", "Habitats", "Attacks", "Effect"}


def _key(heading: str) -> str:
    """“Max. Hit Points (base)” comes to “hitpoint”."""
    words = re.findall("[a-z]+", re.sub(r"\([^()]*\)", "", heading[:80].lower()))
    if len(words) > 1 and words[0] in ("monster", "enemy", "creature", "item", "base", "max"):
        words = words[1:]
    return re.sub("(?<=ss)es$|(?<!s)s$", "", re.sub("ies$", "y", "".join(words)))


_MEANINGS = {
    shelf: {
        word: (column, rank)
        for column, synonyms in columns.items()
        for rank, word in enumerate(synonyms.split(", "))
    }
    for shelf, columns in _SYNONYMS.items()
}


@dataclass
class Header:
    shelf: Shelf
    headings: list[str]
    places: dict[str, list[int]] = field(default_factory=dict)
    """The positions of each column that we know."""

    @property
    def extra(self) -> list[str]:
        used = {place for places in self.places.values() for place in places}
        return [text for place, text in enumerate(self.headings) if text and place not in used]

    def heading(self, column: str) -> str:
        """What the file itself calls a column."""
        return self.headings[self.places[column][0]] if self.places.get(column) else column


def header_of(cells: list[str], sheet: str = "") -> Header | None:
    """The header that this row is, if it has a column for names and another that we know."""
    keys = [_key(cell) for cell in cells]
    monsters, items = (_header(shelf, cells, keys) for shelf in _SYNONYMS)
    titled = "item" in keys[:1] or re.search(r"\b(item|weapon)s?\b", sheet, re.IGNORECASE)
    sells = "HP" not in monsters.places and items.places.keys() & {"Price", "Effect"}
    header = items if titled or sells else monsters
    return header if "Name" in header.places and len(header.places) > 1 else None


def _header(shelf: Shelf, cells: list[str], keys: list[str]) -> Header:
    header = Header(shelf, cells)
    meanings = _MEANINGS[shelf]
    known = [(*meanings[key], place) for place, key in enumerate(keys) if key in meanings]
    for column, _, place in sorted(known):
        if column in _REPEATABLE or column not in header.places:
            header.places.setdefault(column, []).append(place)
    for places in header.places.values():
        places.sort()
    return header
