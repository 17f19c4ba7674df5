"""Classes, skills, items and monsters. One schema reads the book, homebrew and imports."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.engine import limits
from rules.engine.dice import formula
from rules.engine.effects import (
    Active,
    Damage,
    Effect,
    Elements,
    Finisher,
    Reaction,
    Restore,
    Rider,
    Statuses,
)
from rules.engine.refusals import Refusal
from rules.engine.schema import (
    Bux,
    DiceText,
    Figure,
    Label,
    Name,
    Note,
    Schema,
    Sides,
    Slug,
    slug_of,
)
from rules.engine.terms import RANGED_KINDS, BasicSkill, EnemyType, Style, WeaponKind

ANY_NUMBER = 99


class Entry(Schema):
    slug: Slug
    name: Name
    note: Note = ""
    """What the effects cannot say: flavour, or an outcome that is left to the GM."""

    @model_validator(mode="before")
    @classmethod
    def _slug_from_name(cls, data: Any) -> Any:
        if isinstance(data, dict) and not data.get("slug") and isinstance(data.get("name"), str):
            return {**data, "slug": slug_of(data["name"]) or "unnamed"}
        return data


class Power(Entry):
    """What skills and items share: how they are used, and what they do."""

    target: Literal["none", "self", "friend", "fallen", "party", "enemy", "enemies"] | None = None
    """`party` and `enemies` reach all of them. Without a target, the power is passive."""
    max_targets: int = Field(1, ge=1, le=ANY_NUMBER)
    roll: BasicSkill | None = None
    setting: Literal["any", "fight", "calm"] = "any"
    style: Style | None = None
    """Counts as a melee attack or a shot, so the riders of that style apply."""
    ranged: bool = False
    effects: tuple[Effect, ...] = Field((), max_length=12)

    @cached_property
    def actives(self) -> tuple[Active, ...]:
        return tuple(effect for effect in self.effects if isinstance(effect, Active))

    @cached_property
    def harms(self) -> bool:
        return self.target in ("enemy", "enemies")

    @cached_property
    def deals_damage(self) -> bool:
        return self.harms and any(isinstance(effect, Damage) for effect in self.effects)

    @cached_property
    def is_attack(self) -> bool:
        return self.harms and bool(self.actives)

    @property
    def is_usable(self) -> bool:
        return self.target is not None

    @model_validator(mode="after")
    def _effects_can_run(self) -> Self:
        if self.target is None and (self.actives or self.roll):
            raise ValueError(f"{self.name} is something that one uses, so it needs a target.")
        revives = any(isinstance(each, Restore) and each.revives for each in self.effects)
        if revives and self.target != "fallen":
            raise ValueError(f"{self.name} revives, so its target is someone knocked out.")
        return self


class Choice(Schema):
    """Something that a skill's holder names once, such as a master or a region."""

    label: Name
    options: tuple[Name, ...] = Field((), max_length=20)


class Skill(Power):
    cost: int = Field(0, ge=0, le=limits.MAX_POOL)
    per_target: bool = False
    requires: Slug | None = None
    mastery: bool = False
    windup: int = Field(0, ge=0, le=9)
    """Turns spent gathering it; it is released on the turn after."""
    choice: Choice | None = None

    @property
    def used_by(self) -> Literal["use_skill", "react"] | None:
        """The action that brings it into play, or None if it works by itself."""
        kinds = {type(effect) for effect in self.effects}
        if self.target or kinds & {Rider, Finisher} or (self.cost and not kinds):
            return "use_skill"
        return "react" if Reaction in kinds else None


class Weapon(Schema):
    type: Literal["weapon"] = "weapon"
    name: Name
    kind: WeaponKind = "other"
    die: Sides = 4
    hands: int = Field(1, ge=1, le=2)
    ranged: bool = False
    bonus: int = Field(0, ge=0, le=limits.MAX_WEAPON_BONUS)
    elements: Elements = ()
    statuses: Statuses = ()
    piercing: bool = False
    equipped: bool = False
    price: Bux = 0
    until: Literal["fight", "rest"] | None = None
    """Set on a weapon that a skill made: its maker is proficient, and it does not last."""
    note: Note = ""

    @property
    def style(self) -> Style:
        return "shot" if self.ranged or self.kind in RANGED_KINDS else "melee"

    @property
    def roll(self) -> BasicSkill:
        return "shoot" if self.style == "shot" else "melee"


class Armor(Schema):
    type: Literal["armor"] = "armor"
    name: Name
    rating: int = Field(0, ge=0, le=limits.MAX_PIECE_ARMOR)
    elements: Elements = ()
    equipped: bool = False
    price: Bux = 0
    note: Note = ""


Category = Literal[
    "recovery", "cure", "booster", "guard", "grenade", "weapon", "armor", "tool", "vehicle"
]


class Item(Power):
    price: Bux = 0
    category: Category = "tool"
    reusable: bool = False
    weapons: tuple[Weapon, ...] = Field((), max_length=40)
    """Buying the item gives one of these."""
    armor: Armor | None = None


class CharacterClass(Entry):
    hue: int = Field(210, ge=0, le=359)
    weapons: tuple[WeaponKind, ...] = Field((), max_length=20)
    starting_weapon: Weapon | None = None
    prerequisites: tuple[Slug, ...] = Field((), max_length=8)
    skills: tuple[Skill, ...] = Field(min_length=1, max_length=24)
    """The starting skill comes first, and every other after the one that it requires."""

    @cached_property
    def by_slug(self) -> dict[str, Skill]:
        return {skill.slug: skill for skill in self.skills}

    @model_validator(mode="after")
    def _is_a_tree(self) -> Self:
        first, *others = self.skills
        if first.requires or first.mastery:
            raise ValueError(f"{first.name} is the starting skill, so it needs no other.")
        if sum(skill.mastery for skill in others) > 1:
            raise ValueError("A class has one mastery.")
        seen = {first.slug: first}
        for skill in others:
            if skill.slug in seen:
                raise ValueError(f"Two skills are called {skill.name}.")
            parent = seen.get(skill.requires or "")
            if not skill.mastery and (parent is None or parent.mastery):
                raise ValueError(f"{skill.name} must connect to a skill listed before it.")
            seen[skill.slug] = skill
        return self


class Hold(Schema):
    """A latch or a trap, which lasts until the GM ends it."""

    name: Name
    damage: DiceText | None = None
    movement: int = Field(0, ge=-10, le=0)


class MonsterAttack(Schema):
    name: Name
    dice: DiceText | None = None
    elements: Elements = ()
    random_element: bool = False
    """One of `elements`, or of all eight, is drawn for each use."""
    piercing: bool = False
    statuses: Statuses = ()
    targets: int = Field(1, ge=1, le=ANY_NUMBER)
    """ANY_NUMBER is the whole party."""
    ranged: bool = False
    hold: Hold | None = None
    reflect: bool = False
    note: Note = ""
    """Wording that is not automated; the GM sees it when the attack is used."""


class Form(Entry):
    """A monster's figures."""

    hp: int = Field(ge=1, le=limits.MAX_FIGURE)
    armor: Figure = 0
    elements: Elements = ()
    immune: Elements = ()
    weak: Elements = ()
    types: tuple[EnemyType, ...] = Field((), max_length=8)
    habitats: tuple[Name, ...] = Field((), max_length=20)
    attacks: tuple[MonsterAttack, ...] = Field((), max_length=12)

    @cached_property
    def power(self) -> int:
        dice = (sides for each in self.attacks if each.dice for sides in formula(each.dice).dice)
        return self.hp + self.armor + max(dice, default=0)


class Boss(Schema):
    kind: Literal["big_bad", "shielded", "mastermind", "transformer"] = "big_bad"
    mechanism: Label = ""
    """While this stands, the boss takes no damage."""
    plan: Label = ""
    countdown: int = Field(0, ge=0, le=99)
    """Rounds until the plan succeeds."""
    forms: tuple[Form, ...] = Field((), max_length=5)
    """What it becomes, in order, each time that it falls."""


class Monster(Form):
    boss: Boss | None = None

    @cached_property
    def first_form(self) -> Form:
        return Form(**self.model_dump(exclude={"boss"}))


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
