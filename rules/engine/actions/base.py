"""What all actions share. An action is a typed value that knows how to perform itself."""

from typing import ClassVar

from pydantic import Field

from rules.engine.dice import Dice, TypedDice
from rules.engine.game import Game
from rules.engine.schema import Schema
from rules.engine.state import Character


class Action(Schema):
    action: str
    dice: tuple[int, ...] | None = Field(None, max_length=200)
    """What real dice showed. Each die that the action needs takes the next number."""
    roll_rest: bool = False
    """Roll whatever `dice` does not cover, instead of asking for it."""
    confirm: bool = False

    gm_only: ClassVar[bool] = False
    undoable: ClassVar[bool] = True

    @property
    def needs_gm(self) -> bool:
        return self.gm_only

    def source_of_dice(self) -> Dice:
        return Dice() if self.dice is None else TypedDice(self.dice, roll_rest=self.roll_rest)


class CharacterAction(Action):
    """Done by, or to, one character."""

    def perform(self, game: Game, character: Character) -> None:
        raise NotImplementedError


class Waivable(CharacterAction):
    waive: bool = False
    """The GM sets aside the price or the precondition. No limit can be waived."""

    @property
    def needs_gm(self) -> bool:
        return self.waive

    def note_waiver(self, game: Game, character: Character) -> None:
        if self.waive:
            game.note("ruling", "The usual price or condition is waived.", character)


class TableAction(Action):
    """Done to the campaign as a whole; by the GM, unless it says otherwise."""

    gm_only: ClassVar[bool] = True

    def perform(self, game: Game) -> None:
        raise NotImplementedError
