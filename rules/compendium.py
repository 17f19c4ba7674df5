"""Everything that can be looked up, and the searches over it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules import reference
from rules.describe import describe, describe_attack
from rules.describe.marks import meaning
from rules.describe.phrases import names, sentence, words
from rules.engine.content import Catalog, Item, Monster
from rules.engine.schema import slug_of
from rules.engine.terms import MARK_NAMES, STAT_OF


def folded(text: str) -> str:
    """Without case, accents or apostrophes, so that "pirates" finds "Pirate’s"."""
    return re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())


@dataclass(frozen=True)
class Article:
    section: str
    slug: str
    name: str
    label: str
    text: str
    symbol: str
    anchor: str = ""
    """A class skill is a place on its class's page."""

    @cached_property
    def title(self) -> str:
        return folded(self.name)

    @cached_property
    def body(self) -> str:
        return folded(f"{self.name} {self.label} {self.text}")


def _terms() -> Iterator[Article]:
    for kind, name in MARK_NAMES.items():
        yield Article("terms", kind, name, "Condition", sentence(meaning(kind)), "hourglass")
    for topic in reference.RULES:
        for name, text in topic.points.items():
            yield Article("terms", slug_of(name), name, "Rule", text, "book")
    for skill, text in reference.SKILL_TEXTS.items():
        stat = STAT_OF[skill]
        yield Article("terms", skill, skill.title(), f"{stat.title()} skill", text, stat)
    for label, texts in (
        ("Stat", reference.STAT_TEXTS),
        ("Status", reference.STATUS_TEXTS),
        ("Element", reference.ELEMENT_TEXTS),
        ("Enemy type", reference.TYPE_TEXTS),
    ):
        for term, text in texts.items():
            symbol = "skull" if label == "Enemy type" else term
            yield Article("terms", term, term.title(), label, text, symbol)


TERMS = {article.slug: article for article in _terms()}
TERM_SLUGS = {article.name: article.slug for article in TERMS.values()}
# These rules' names are also plain words, which start sentences.
_PLAIN = {"Damage", "Armor", "Rest", "Level", "Ally", "Success", "Minor Success", "Fail", "Bosses"}
TERM_NAME = re.compile(
    rf"\b({'|'.join(sorted(TERM_SLUGS.keys() - _PLAIN, key=len, reverse=True))})\b"
)
CATEGORY_NAMES = {
    "recovery": "Recovery",
    "cure": "Cures",
    "guard": "Guards",
    "booster": "Boosters",
    "grenade": "Grenades",
    "weapon": "Weapons",
    "armor": "Armor",
    "tool": "Tools",
    "vehicle": "Vehicles",
}
_SYMBOLS = {"recovery": "potion", "tool": "item"}


def symbol_of(category: str) -> str:
    return _SYMBOLS.get(category, category)


def by_category(catalog: Catalog) -> list[Item]:
    order = list(CATEGORY_NAMES)
    return sorted(catalog.items.values(), key=lambda item: order.index(item.category))


@lru_cache(maxsize=32)
def articles(catalog: Catalog) -> list[Article]:
    found = list(TERMS.values())
    for each in catalog.classes.values():
        found.append(Article("classes", each.slug, each.name, "Class", each.note, "crystal"))
        found += [
            Article("classes", each.slug, s.name, f"{each.name} skill", describe(s), "wand", s.slug)
            for s in each.skills
        ]
    found += [
        Article("skills", each.slug, each.name, "Custom skill", describe(each), "wand")
        for each in catalog.custom_skills.values()
    ]
    found += [
        Article("items", each.slug, each.name, "Item", describe(each), symbol_of(each.category))
        for each in catalog.items.values()
    ]
    return found + [
        Article("monsters", each.slug, each.name, "Monster", _summary(each), "skull")
        for each in catalog.monsters.values()
    ]


def _summary(monster: Monster) -> str:
    return words(
        f"{monster.hp} HP.",
        sentence(names((*monster.types, *monster.elements))),
        sentence(", ".join(monster.habitats)),
        *(f"{attack.name}: {describe_attack(attack)}" for attack in monster.attacks),
    )


def search(catalog: Catalog, query: str) -> list[Article]:
    """Articles with every word of the query; those named like it come first."""
    wanted = folded(query).split()[:8]
    hits = articles(catalog) if wanted else []
    for word in wanted:
        hits = [each for each in hits if word in each.body]
    phrase = " ".join(wanted)
    return sorted(
        hits,
        key=lambda each: (
            each.title != phrase,
            not each.title.startswith(phrase),
            phrase not in each.title,
        ),
    )


def mentioning(catalog: Catalog, term: Article) -> list[Article]:
    whole = re.compile(rf"\b{re.escape(term.name)}\b")
    found = (each for each in articles(catalog) if term.name in each.text)
    return [each for each in found if each is not term and whole.search(each.text)]


@lru_cache(maxsize=32)
def bestiary(catalog: Catalog) -> list[tuple[str, Monster]]:
    """Monsters in order of their folded names."""
    named = ((folded(each.name), each) for each in catalog.monsters.values())
    return sorted(named, key=lambda pair: pair[0])


@lru_cache(maxsize=32)
def habitats(catalog: Catalog) -> list[str]:
    return sorted({habitat for each in catalog.monsters.values() for habitat in each.habitats})
