"""Running the campaign: its house rules, its shop, and where the party is."""

from typing import ClassVar, Literal

from rules.engine.actions.base import TableAction
from rules.engine.game import Game
from rules.engine.refusals import Refusal
from rules.engine.schema import Label
from rules.engine.table import HouseRules, Place
from rules.engine.wrap_up import catch_up_on_checks

MAX_EXPLORED = 2_000


class SetHouseRules(TableAction):
    """Switch house rules. Those that are left out stay as they are."""

    action: Literal["set_house_rules"] = "set_house_rules"
    rules: HouseRules

    def perform(self, game: Game) -> None:
        update = self.rules.model_dump(exclude_unset=True)
        for name, on in update.items():
            if on != getattr(game.rules, name):
                title = HouseRules.model_fields[name].title
                game.note("ruling", f"House rule {'on' if on else 'off'}: {title}.")
        if not game.facts:
            raise Refusal("Nothing has changed.")
        game.table.rules = game.rules.model_copy(update=update)


class SetShop(TableAction):
    action: Literal["set_shop"] = "set_shop"
    open: bool

    def perform(self, game: Game) -> None:
        game.table.shop_open = self.open
        game.note("note", f"The shop is {'open' if self.open else 'closed'}.")


class MoveParty(TableAction):
    """Enter a new area, which calls for status checks. Without `place`, it is off any map."""

    action: Literal["move_party"] = "move_party"
    place: Place | None = None

    def perform(self, game: Game) -> None:
        if game.fight:
            raise Refusal("End the fight before the party moves on.")
        catch_up_on_checks(game)
        table, place = game.table, self.place
        table.place = place
        if place and place.id not in table.explored:
            table.explored = (*table.explored, place.id)[-MAX_EXPLORED:]
        game.note("note", f"The party enters {place.name if place else 'a new area'}.")
        for character in game.party:
            character.checks_due = bool(character.statuses)


class RevisePlace(TableAction):
    """The party has not moved, but its area has changed: it is safe now, say, or off the map."""

    action: Literal["revise_place"] = "revise_place"
    place: Place | None = None

    undoable: ClassVar[bool] = False

    def perform(self, game: Game) -> None:
        game.table.place = self.place


class EndScenario(TableAction):
    """Close a scenario, and ask for the roll that keeps each ally."""

    action: Literal["end_scenario"] = "end_scenario"
    name: Label = ""

    def perform(self, game: Game) -> None:
        if game.fight:
            raise Refusal("End the fight first.")
        game.table.place = None
        game.note("note", f"The scenario ends{self.name and ': '}{self.name}.")
        asked = {key for prompt in game.waiting("retention") for key in prompt.subjects}
        for ally in game.party:
            if ally.leader and ally.id not in asked:
                text = f"Roll Diplomacy to keep {ally.name}."
                game.prompt("retention", text, game.character(ally.leader), subjects=(ally.id,))
