"""Everything that a character can call on: active crystals, custom skills and carried items."""

from typing import Generic, NamedTuple, TypeVar

from rules.engine.content import Catalog, CharacterClass, Item, Power, Skill, Weapon, look_up
from rules.engine.effects import Finisher, Guard, Modifier, Reaction, Rider, Substitute
from rules.engine.limits import UNSPECIALIZED_DIE
from rules.engine.refusals import Refusal
from rules.engine.state import Character, Crystal, Stack

CUSTOM = "custom"
UNARMED = Weapon(name="Unarmed", kind="unarmed", die=4, equipped=True)
E = TypeVar("E")


class Held(NamedTuple, Generic[E]):
    """A passive effect, with the skill or item that gives it."""

    key: str
    power: Power
    effect: E
    cost: int


def class_of(catalog: Catalog, slug: str, crystal: Crystal) -> CharacterClass:
    return crystal.homebrew or look_up(catalog.classes, slug, "class")


def item_of(catalog: Catalog, stack: Stack) -> Item | None:
    return stack.homebrew or catalog.items.get(stack.item or "")


class Repertoire:
    def __init__(self, character: Character, catalog: Catalog) -> None:
        self._made_from = (
            character.crystals.copy(),
            character.custom_skills.copy(),
            character.gear.copy(),
        )
        self._is_ally = character.is_ally
        self.classes = {
            slug: class_of(catalog, slug, crystal)
            for slug, crystal in character.crystals.items()
            if crystal.active
        }
        self.skills: dict[str, Skill] = {}
        """By key, such as knight/parry or custom/chef. A skill taught twice is here once."""
        taught = set()
        for slug, taught_by in self.classes.items():
            for skill in taught_by.skills:
                if skill.slug in character.crystals[slug].skills and skill.slug not in taught:
                    taught.add(skill.slug)
                    self.skills[f"{slug}/{skill.slug}"] = skill
        for slug, skill in character.custom_skills.items():
            self.skills[f"{CUSTOM}/{slug}"] = skill
        self.items = {
            key: item
            for key, gear in character.gear.items()
            if gear.type == "stack" and (item := item_of(catalog, gear))
        }
        weapons = [(key, gear) for key, gear in character.gear.items() if gear.type == "weapon"]
        weapons.sort(key=lambda pair: (not pair[1].equipped, not pair[1].until, pair[0]))
        self.weapons = {**dict(weapons), "unarmed": UNARMED}
        """Equipped ones first, and of those, one that a skill has just made."""

        self._passives: dict[type, list[Held[object]]] = {}
        for key, power in (self.skills | self.items).items():
            cost = power.cost if isinstance(power, Skill) else 0
            for effect in power.effects:
                self._passives.setdefault(type(effect), []).append(Held(key, power, effect, cost))
        self.modifiers = self._holding(Modifier)
        self.substitutes = self._holding(Substitute)
        self.finishers = self._holding(Finisher)
        self.reactions = self._holding(Reaction)
        self.guards = self._holding(Guard)
        riders = self._holding(Rider)
        replaced = {held.effect.replaces for held in riders}
        self.riders = [held for held in riders if held.power.slug not in replaced]

    def _holding(self, kind: type[E]) -> list[Held[E]]:
        return self._passives.get(kind, [])  # type: ignore[return-value]

    def describes(self, character: Character) -> bool:
        return self._made_from == (character.crystals, character.custom_skills, character.gear)

    def outfit(self, character: Character) -> None:
        """Give a character the crystals, custom skills and gear that this was made from."""
        crystals, custom_skills, gear = self._made_from
        character.crystals, character.custom_skills = crystals.copy(), custom_skills.copy()
        character.gear = gear.copy()

    @property
    def main_weapon(self) -> str:
        return next(key for key, weapon in self.weapons.items() if weapon.equipped)

    def is_proficient(self, weapon: Weapon) -> bool:
        if self._is_ally or weapon.until:
            return True
        return any(weapon.kind in taught_by.weapons for taught_by in self.classes.values())

    def die_of(self, weapon: Weapon) -> int:
        return weapon.die if self.is_proficient(weapon) else UNSPECIALIZED_DIE

    def damage_of(self, weapon: Weapon) -> str:
        return f"d{self.die_of(weapon)}" + (f"+{weapon.bonus}" if weapon.bonus else "")

    def why_unspecialized(self, weapon: Weapon) -> str | None:
        if self.die_of(weapon) == weapon.die:
            return None
        return (
            f"No active crystal trains you in this weapon, so it rolls"
            f" d{UNSPECIALIZED_DIE}, not d{weapon.die}."
        )

    def weapon(self, key: str | None) -> Weapon:
        if key and key not in self.weapons:
            raise Refusal("That weapon is not in the inventory.")
        return self.weapons[key or self.main_weapon]

    def skill_key(self, character: Character, key: str) -> str:
        """The key under which a skill is listed here, whichever crystal `key` names."""
        if key in self.skills:
            return key
        owner, _, slug = key.rpartition("/")
        crystal = character.crystals.get(owner)
        known_there = crystal is not None and slug in crystal.skills
        if known_there or not owner:
            for listed, skill in self.skills.items():
                if skill.slug == slug:
                    return listed
        if known_there:
            raise Refusal("That skill’s crystal is swapped out, so the skill is off.")
        raise Refusal(f"{character.name} does not know the skill “{key}”.")
