"""Class Crystals: learning along a tree, mastery, and taking new crystals."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine import limits
from rules.engine.content import Catalog, CharacterClass, Skill, look_up
from rules.engine.game import Game
from rules.engine.gear import stow
from rules.engine.legality import class_name, why_not_reached
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.repertoire import class_of
from rules.engine.state import Character, Crystal
from rules.engine.terms import listed


def held_class(catalog: Catalog, character: Character, slug: str) -> CharacterClass:
    if slug not in character.crystals:
        raise Refusal(f"{character.name} has no {class_name(catalog, slug)} crystal.")
    return class_of(catalog, slug, character.crystals[slug])


def any_class(catalog: Catalog, character: Character, slug: str) -> CharacterClass:
    if slug in character.crystals:
        return held_class(catalog, character, slug)
    return look_up(catalog.classes, slug, "class")


def is_mastered(catalog: Catalog, character: Character, slug: str) -> bool:
    if slug not in character.crystals:
        return False
    known = character.crystals[slug].skills
    return all(skill.slug in known for skill in held_class(catalog, character, slug).skills)


def why_not_learn(catalog: Catalog, character: Character, key: str) -> str | None:
    slug, _, skill = key.partition("/")
    taught_by, crystal = held_class(catalog, character, slug), character.crystals[slug]
    if skill in crystal.skills:
        return f"{character.name} already knows {taught_by.by_slug[skill].name}."
    if not crystal.active:
        return f"The {taught_by.name} crystal is swapped out."
    return why_not_reached(taught_by, crystal.skills, skill)


def learn(game: Game, character: Character, key: str) -> Skill:
    refuse_if(why_not_learn(game.catalog, character, key))
    slug, _, skill_slug = key.partition("/")
    taught_by = held_class(game.catalog, character, slug)
    skill = taught_by.by_slug[skill_slug]
    _add_skill(character, slug, skill)
    game.note("skill", f"{character.name} learns {skill.name}.", character)
    if is_mastered(game.catalog, character, slug):
        game.note("mastery", f"{character.name} masters the {taught_by.name} crystal!", character)
    credit_shared_skills(game, character)
    return skill


def _add_skill(character: Character, slug: str, skill: Skill, *, free: bool = False) -> None:
    crystal = character.crystals[slug]
    credited = (*crystal.credited, skill.slug) if free else crystal.credited
    character.crystals[slug] = crystal.model_copy(
        update={"skills": (*crystal.skills, skill.slug), "credited": credited}
    )


def _earned(character: Character) -> set[str]:
    return {
        skill
        for crystal in character.crystals.values()
        for skill in crystal.skills
        if skill not in crystal.credited
    }


def credit_shared_skills(game: Game, character: Character) -> None:
    earned = _earned(character)
    for slug in character.crystals:
        for skill in held_class(game.catalog, character, slug).skills:
            key = f"{slug}/{skill.slug}"
            if skill.slug in earned and not why_not_learn(game.catalog, character, key):
                _add_skill(character, slug, skill, free=True)
                game.note("skill", f"{skill.name} is already known, so it comes free.", character)


def why_not_forget(catalog: Catalog, character: Character, key: str) -> str | None:
    slug, _, skill_slug = key.partition("/")
    taught_by, crystal = held_class(catalog, character, slug), character.crystals[slug]
    if skill_slug not in crystal.skills:
        return f"{character.name} does not know that skill."
    skill = taught_by.by_slug[skill_slug]
    if skill is taught_by.skills[0]:
        return f"{skill.name} is a starting skill."
    if skill_slug in crystal.credited:
        return f"{skill.name} came free from another crystal."
    hanging = [
        other.name
        for other in map(taught_by.by_slug.__getitem__, crystal.skills)
        if other is not skill and (other.mastery or other.requires == skill_slug)
    ]
    return f"Forget {listed(hanging)} first." if hanging else None


def forgettable(catalog: Catalog, character: Character) -> dict[str, Skill]:
    return {
        key: held_class(catalog, character, slug).by_slug[skill]
        for slug, crystal in character.crystals.items()
        for skill in crystal.skills
        if not why_not_forget(catalog, character, key := f"{slug}/{skill}")
    }


def forget(game: Game, character: Character, key: str) -> None:
    refuse_if(why_not_forget(game.catalog, character, key))
    slug, _, skill = key.partition("/")
    name = held_class(game.catalog, character, slug).by_slug[skill].name
    crystal = character.crystals[slug]
    kept = tuple(each for each in crystal.skills if each != skill)
    character.crystals[slug] = crystal.model_copy(update={"skills": kept})
    game.note("skill", f"{character.name} forgets {name}.", character)


def why_not_acquire(catalog: Catalog, character: Character, slug: str) -> str | None:
    """Why a level-up cannot buy this crystal, or bring it back."""
    wanted, held = any_class(catalog, character, slug), character.crystals
    if slug in held and held[slug].active:
        return f"The {wanted.name} crystal is already active."
    needed = [each for each, crystal in held.items() if crystal.active]
    if slug not in held:
        needed += wanted.prerequisites
    missing = [
        held_class(catalog, character, each).name if each in held else class_name(catalog, each)
        for each in dict.fromkeys(needed)
        if not is_mastered(catalog, character, each)
    ]
    return f"Master {listed(missing)} first." if missing else None


def free_slot(character: Character) -> int | None:
    taken = {crystal.slot for crystal in character.crystals.values()}
    return next((slot for slot in limits.CRYSTAL_SLOTS if slot not in taken), None)


def swap_out(game: Game, character: Character, slug: str) -> None:
    name = held_class(game.catalog, character, slug).name
    if not character.crystals[slug].active:
        raise Refusal(f"The {name} crystal is already swapped out.")
    character.crystals[slug] = character.crystals[slug].model_copy(update={"slot": None})
    game.note("skill", f"{character.name} swaps out the {name} crystal.", character)


def acquire(game: Game, character: Character, slug: str, replace: str | None = None) -> None:
    """Make a crystal active. A new one brings its starting skill and weapon."""
    wanted = any_class(game.catalog, character, slug)
    crystal = character.crystals.get(slug)
    if crystal and crystal.active:
        raise Refusal(f"The {wanted.name} crystal is already active.")
    if replace:
        swap_out(game, character, replace)
    if (slot := free_slot(character)) is None:
        raise Refusal(
            f"At most {limits.MAX_ACTIVE_CRYSTALS} crystals can be active. Choose one to swap out."
        )
    if crystal:
        character.crystals[slug] = crystal.model_copy(update={"slot": slot})
        game.note("skill", f"{character.name} brings back the {wanted.name} crystal.", character)
    else:
        first = wanted.skills[0]
        homebrew = None if slug in game.catalog.book.classes else wanted
        character.crystals[slug] = Crystal(slot=slot, skills=(first.slug,), homebrew=homebrew)
        text = f"{character.name} takes up the {wanted.name} crystal and learns {first.name}."
        game.note("skill", text, character)
        if weapon := wanted.starting_weapon:
            unarmed = game.repertoire(character).main_weapon == "unarmed"
            stow(game, character, weapon.model_copy(update={"equipped": unarmed}))
            game.note("gear", f"{character.name} receives {weapon.name}.", character)
    credit_shared_skills(game, character)


@dataclass(frozen=True)
class Step:
    """A stretch on the way to a class."""

    crystal: CharacterClass
    take: bool
    """The crystal has to be acquired or brought back, for one level."""
    skills: tuple[Skill, ...]

    @property
    def levels(self) -> int:
        return self.take + len(self.skills)


def road_to(catalog: Catalog, character: Character, goal: str) -> list[Step]:
    """The level-ups between a character and holding a class, in order."""
    held = character.crystals
    if goal in held and held[goal].active:
        return []
    to_master = [slug for slug, crystal in held.items() if crystal.active]
    if goal not in held:
        to_master += _prerequisites(catalog, character, [goal], {goal})
    earned, steps = _earned(character), []
    for slug in dict.fromkeys(to_master):
        if not is_mastered(catalog, character, slug):
            taught_by = any_class(catalog, character, slug)
            known = {*earned, *(held[slug].skills if slug in held else ())}
            skills = tuple(skill for skill in taught_by.skills[1:] if skill.slug not in known)
            steps.append(Step(taught_by, not (slug in held and held[slug].active), skills))
            earned.update(taught_by.by_slug)
    return [*steps, Step(any_class(catalog, character, goal), True, ())]


def xp_short_of(character: Character, road: Iterable[Step]) -> int:
    """The XP still to be earned for every level of a road."""
    return max(0, sum(step.levels for step in road) * limits.XP_PER_LEVEL - character.xp)


def _prerequisites(
    catalog: Catalog, character: Character, wanted: Iterable[str], seen: set[str]
) -> list[str]:
    ordered = []
    for slug in wanted:
        for needed in any_class(catalog, character, slug).prerequisites:
            if needed not in seen:
                seen.add(needed)
                if needed not in character.crystals:
                    ordered += _prerequisites(catalog, character, [needed], seen)
                ordered.append(needed)
    return ordered
