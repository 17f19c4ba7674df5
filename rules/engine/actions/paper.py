"""What happened on paper."""

from typing import Literal

from pydantic import Field

from rules.engine import limits
from rules.engine.actions.base import CharacterAction
from rules.engine.actions.recovery import Change, Counter, adjust
from rules.engine.actions.trade import Goods, receive
from rules.engine.dice import term
from rules.engine.effects import Statuses
from rules.engine.game import Game
from rules.engine.gear import counted, take_out
from rules.engine.health import cure, inflict, why_not_able
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.schema import Key, Quantity
from rules.engine.state import Character


class CatchUp(CharacterAction):
    """Enter an evening's pencil changes in one go: changes, not totals."""

    action: Literal["catch_up"] = "catch_up"
    hp: Change = 0
    sp: Change = 0
    xp: int = Field(0, ge=-99, le=99)
    bux: Change = 0
    gained: Statuses = ()
    cured: Statuses = ()
    used: dict[Key, Quantity] = Field({}, max_length=limits.MAX_GEAR)
    """How many of each piece of gear are gone."""
    found: tuple[Goods, ...] = Field((), max_length=40)

    def perform(self, game: Game, character: Character) -> None:
        if character.standing != "active":
            refuse_if(why_not_able(character))
        changes: dict[Counter, int] = {"hp": self.hp, "sp": self.sp, "xp": self.xp, "bux": self.bux}
        if not (any(changes.values()) or self.gained or self.cured or self.used or self.found):
            raise Refusal("Nothing has changed.")
        summary = "".join(term(by, pool.upper()) for pool, by in changes.items()).strip()
        game.note("edit", f"{character.name} catches up from paper.", character, working=summary)
        for pool, by in changes.items():
            if by:
                adjust(game, character, pool, by)
        for key, quantity in self.used.items():
            gone = counted(take_out(character, key, quantity))
            game.note("gear", f"{character.name} used up {gone}.", character)
        for goods in self.found:
            found = receive(game, character, goods.pieces(game), goods.bux)
            game.note("loot", f"{character.name} gets {found}.", character)
        cure(game, character, self.cured)
        for status in self.gained:
            inflict(game, character, status)
