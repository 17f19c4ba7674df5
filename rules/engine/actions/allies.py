"""Recruiting and keeping allies."""

from typing import Literal

from pydantic import Field

from rules.engine import limits
from rules.engine.actions.base import CharacterAction
from rules.engine.actions.rolling import Rolling
from rules.engine.content import Weapon
from rules.engine.creation import enlist, starting_pools
from rules.engine.game import Game
from rules.engine.gear import stow
from rules.engine.health import why_not_able
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.rolls import RollPlan, roll_d20
from rules.engine.schema import Description, Key, Name
from rules.engine.state import Character
from rules.engine.terms import STATS, Outcome, Standing, Stat

_FATES: dict[Outcome, tuple[Standing, str]] = {
    "success": ("active", "stays"),
    "minor": ("away", "leaves, but may return"),
    "fail": ("gone", "leaves for good"),
}


class Recruit(CharacterAction):
    """Gain an ally. Its HP and SP start as a character's do, unless they are given."""

    action: Literal["recruit"] = "recruit"
    name: Name
    description: Description = ""
    stats: dict[Stat, int] = Field(min_length=len(STATS))
    hp: int | None = Field(None, ge=1, le=limits.MAX_POOL)
    sp: int | None = Field(None, ge=0, le=limits.MAX_POOL)
    weapon: Weapon | None = None

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        hp, sp = starting_pools(self.stats, game.rules)
        sp = sp if self.sp is None else self.sp
        ally = enlist(game, character, self.name, self.stats, self.hp or hp, sp)
        ally.description = self.description
        if self.weapon:
            stow(game, ally, self.weapon.model_copy(update={"equipped": True}))


def _ally_of(game: Game, leader: Character, key: str) -> Character:
    ally = game.character(key)
    if ally.leader != leader.id:
        raise Refusal(f"{ally.name} is not {leader.name}’s ally.")
    return ally


class KeepAlly(Rolling, CharacterAction):
    """The Diplomacy roll that decides whether an ally stays after a scenario."""

    action: Literal["keep_ally"] = "keep_ally"
    ally: Key

    def preview(self, game: Game, character: Character) -> RollPlan:
        return self.plan(game, character, "diplomacy", purpose="retention")

    def perform(self, game: Game, character: Character) -> None:
        ally = _ally_of(game, character, self.ally)
        refuse_if(why_not_able(character) or why_not_able(ally))
        for prompt in game.waiting("retention", character):
            if ally.id in prompt.subjects:
                del game.table.prompts[prompt.id]
        plan = self.preview(game, character)
        outcome = roll_d20(game, character, plan, f"to keep {ally.name}").outcome
        ally.standing, fate = _FATES[outcome]
        game.note("note", f"{ally.name} {fate}.", ally)


class RemoveAlly(CharacterAction):
    """Take an ally that has died or left off the sheet."""

    action: Literal["remove_ally"] = "remove_ally"
    ally: Key

    def perform(self, game: Game, character: Character) -> None:
        ally = _ally_of(game, character, self.ally)
        if ally.standing == "active":
            game.ask_first(f"{ally.name} is still with the party. Remove them anyway?")
        del game.characters[ally.id]
        game.note("note", f"{ally.name} is struck from {character.name}’s sheet.", character)
