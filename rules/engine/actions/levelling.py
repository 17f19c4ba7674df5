"""Levelling up, and the skills that come from the story."""

from typing import Literal

from pydantic import Field

from rules.engine import limits
from rules.engine.actions.base import CharacterAction, Waivable
from rules.engine.content import Skill, look_up
from rules.engine.creation import why_not_raise
from rules.engine.crystals import acquire, learn, why_not_acquire
from rules.engine.game import Game
from rules.engine.legality import points_in
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.schema import Key, Label, Slug
from rules.engine.state import Character
from rules.engine.terms import BASIC_SKILLS, STAT_OF, BasicSkill, Stat, signed


def why_not_level_up(game: Game, character: Character, *, waive: bool = False) -> str | None:
    if character.is_ally:
        return "An ally has no levels; it improves through custom skills."
    if character.standing != "active":
        return f"{character.name} is {character.standing}."
    if game.fight and not waive:
        return "Levelling up waits until the fight is over."
    if character.xp < limits.XP_PER_LEVEL and not waive:
        return f"A level takes {limits.XP_PER_LEVEL} XP, and {character.name} has {character.xp}."
    return None


def why_not_raise_stat(character: Character, stat: Stat) -> str | None:
    at_limit = character.stats[stat] >= limits.MAX_STAT
    return f"{stat.title()} is at its limit of {limits.MAX_STAT}." if at_limit else None


def why_not_lower_stat(character: Character, stat: Stat) -> str | None:
    at_limit = character.stats[stat] <= limits.MIN_STAT
    return f"{stat.title()} cannot go below {limits.MIN_STAT}." if at_limit else None


def points_to_shed(character: Character, stat: Stat) -> int:
    """The skill points that must go if a stat is lowered by 1."""
    return max(0, points_in(character.skills, stat) - character.stats[stat] + 1)


class LevelUp(Waivable):
    """Spend 3 XP on one of the six options."""

    action: Literal["level_up"] = "level_up"
    choice: Literal["hp", "sp", "skill", "class_skill", "stats", "crystal"]
    skill: Key | None = None
    """A basic skill, or a class skill such as knight/parry."""
    raise_stat: Stat | None = None
    lower_stat: Stat | None = None
    lower_skill: BasicSkill | None = None
    """The skill that loses a point when the lowered stat no longer covers its skills."""
    crystal: Slug | None = Field(None, alias="class")
    replace: Slug | None = None
    """The crystal to swap out when three are active."""

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_level_up(game, character, waive=self.waive))
        character.xp -= 0 if self.waive else limits.XP_PER_LEVEL
        character.level += 1
        text = f"{character.name} reaches level {character.level}"
        announcement = game.note("level", text, character, amount=character.level)
        if self.choice in ("hp", "sp"):
            bought, announcement.working = self._grow_pool(game, character)
        elif self.choice == "skill":
            bought = self._raise_skill(character)
        elif self.choice == "stats":
            bought = self._swap_stats(character)
        elif self.choice == "class_skill":
            bought = learn(game, character, _chosen(self.skill, "a class skill")).name
        else:
            slug = _chosen(self.crystal, "a class")
            if not self.waive:
                refuse_if(why_not_acquire(game.catalog, character, slug))
            acquire(game, character, slug, self.replace)
            bought = f"the {game.repertoire(character).classes[slug].name} crystal"
        announcement.text += f": {bought}."
        self.note_waiver(game, character)

    def _grow_pool(self, game: Game, character: Character) -> tuple[str, str]:
        label = self.choice.upper()
        room = limits.MAX_POOL - (character.max_hp if self.choice == "hp" else character.max_sp)
        if not room:
            raise Refusal(f"Max {label} is already {limits.MAX_POOL}.")
        if self.choice == "hp" and not character.hp:
            raise Refusal(f"{character.name} must be revived before gaining HP.")
        rolled, working = game.dice.total("d4", f"the new {label}")
        gain = min(rolled, room)
        if self.choice == "hp":
            character.hp, character.max_hp = character.hp + gain, character.max_hp + gain
        else:
            character.sp, character.max_sp = character.sp + gain, character.max_sp + gain
        return f"+{gain} max {label}", working

    def _raise_skill(self, character: Character) -> str:
        skill = next((each for each in BASIC_SKILLS if each == self.skill), None)
        if skill is None:
            raise Refusal("Choose one of the 12 basic skills.")
        refuse_if(why_not_raise(character.stats, character.skills, skill))
        character.skills[skill] += 1
        return f"{skill.title()} {signed(character.skills[skill])}"

    def _swap_stats(self, character: Character) -> str:
        up, down = self.raise_stat, self.lower_stat
        if up is None or down is None or up == down:
            raise Refusal("Choose one stat to raise and another to lower.")
        refuse_if(why_not_raise_stat(character, up) or why_not_lower_stat(character, down))
        shed = ""
        if points_to_shed(character, down):
            skill = self.lower_skill
            if skill is None or STAT_OF[skill] != down or character.skills[skill] < 1:
                raise Refusal(f"Choose a {down.title()} skill above 0 to lose a point too.")
            character.skills[skill] -= 1
            shed = f", {skill.title()} {signed(character.skills[skill])}"
        character.stats[up] += 1
        character.stats[down] -= 1
        return f"{up.title()} {character.stats[up]}, {down.title()} {character.stats[down]}{shed}"


def _chosen(value: str | None, what: str) -> str:
    if not value:
        raise Refusal(f"Choose {what}.")
    return value


class AddCustomSkill(CharacterAction):
    """Gain a custom skill: a slug from the catalog, or one written out in full."""

    action: Literal["add_custom_skill"] = "add_custom_skill"
    skill: Slug | Skill
    replaces: Slug | None = None
    """The custom skill that this one is a rewrite of."""

    def perform(self, game: Game, character: Character) -> None:
        skill = self.skill
        if isinstance(skill, str):
            skill = look_up(game.catalog.custom_skills, skill, "custom skill")
        rewritten = character.custom_skills.pop(self.replaces or "", None)
        if skill.slug in character.custom_skills:
            raise Refusal(f"{character.name} already has {skill.name}.")
        character.custom_skills[skill.slug] = skill
        verb = "rewrites" if rewritten else "gains"
        game.note("skill", f"{character.name} {verb} the custom skill {skill.name}.", character)


class RemoveCustomSkill(CharacterAction):
    action: Literal["remove_custom_skill"] = "remove_custom_skill"
    skill: Slug

    def perform(self, game: Game, character: Character) -> None:
        skill = look_up(character.custom_skills, self.skill, "custom skill on this sheet")
        del character.custom_skills[self.skill]
        game.note("skill", f"{character.name} gives up {skill.name}.", character)


class Choose(CharacterAction):
    """Name what a skill asks for, such as the master of Dominus."""

    action: Literal["choose"] = "choose"
    skill: Key
    value: Label = Field(min_length=1)

    def perform(self, game: Game, character: Character) -> None:
        repertoire = game.repertoire(character)
        skill = repertoire.skills[repertoire.skill_key(character, self.skill)]
        if skill.choice is None:
            raise Refusal(f"{skill.name} asks for no choice.")
        if skill.choice.options and self.value not in skill.choice.options:
            raise Refusal(f"Choose one of: {', '.join(skill.choice.options)}.")
        if (named := character.choices.get(skill.slug, self.value)) != self.value:
            game.ask_first(f"{skill.name} is bound to {named}. Has the story changed that?")
        character.choices[skill.slug] = self.value
        game.note("skill", f"{character.name} names {self.value} for {skill.name}.", character)
