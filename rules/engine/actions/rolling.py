"""Rolling skills and dice."""

from dataclasses import replace
from typing import Any, ClassVar, Literal

from pydantic import Field

from rules.engine.actions.base import CharacterAction, TableAction
from rules.engine.aiming import Modifiers
from rules.engine.counterattacks import provoke
from rules.engine.damage import Hit
from rules.engine.facts import GM, TABLE
from rules.engine.finishers import moves_on
from rules.engine.game import Game
from rules.engine.health import leave_mark, why_not_able
from rules.engine.powers import report
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.rolls import RollPlan, plan_roll, roll_d20, roll_in_secret
from rules.engine.schema import DiceText, Key, Label
from rules.engine.state import Character, Mark
from rules.engine.table import Enemy, RollRequest
from rules.engine.terms import BasicSkill, listed
from rules.engine.turns import take_combat_action, why_no_assist, why_no_combat_action

KEPT_REQUESTS = 5


class Rolling(Modifiers):
    def plan(self, game: Game, character: Character, skill: BasicSkill, **more: Any) -> RollPlan:
        return plan_roll(
            game, character, skill, edge=self.edge, toggles=self.toggles, bonus=self.bonus, **more
        )


class Roll(Rolling, CharacterAction):
    """Roll a basic skill. With targets, `combat` or `hide`, it is the combat action of a fight."""

    action: Literal["roll"] = "roll"
    skill: BasicSkill
    targets: tuple[Key, ...] = Field((), max_length=60)
    combat: bool = False
    hide: bool = False
    secret: bool = False

    def _enemies(self, game: Game) -> list[Enemy]:
        present = {enemy.id: enemy for enemy in game.fight.present} if game.fight else {}
        if not present.keys() >= set(self.targets):
            raise Refusal("That target is not here.")
        return [present[key] for key in dict.fromkeys(self.targets)]

    def preview(self, game: Game, character: Character) -> RollPlan:
        purpose, enemies = "hide" if self.hide else None, self._enemies(game)
        return self.plan(
            game, character, self.skill, purpose=purpose, enemies=enemies, secret=self.secret
        )

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        if self.hide and self.skill != "movement":
            raise Refusal("Hiding is a Movement roll.")
        plan = self.preview(game, character)
        in_combat = game.fight is not None and bool(self.combat or self.hide or self.targets)
        if self.secret and (in_combat or self.hide):
            raise Refusal("A combat action or hiding cannot be a secret roll.")
        if self.secret:
            roll_in_secret(game, character, plan)
            return
        if in_combat:
            refuse_if(why_no_combat_action(game, character, melee=self.skill == "melee"))
            if not moves_on(game, character):
                return
            take_combat_action(game, character)
        names = listed(enemy.name for enemy in self._enemies(game))
        reason = "to hide" if self.hide else names and f"on {names}"
        outcome = roll_d20(game, character, plan, reason).outcome
        if self.hide and outcome != "fail" and character.hp:
            leave_mark(game, character, Mark(kind="hidden", source="Hiding"))
        if in_combat and outcome != "success":
            provoke(game, character, self.targets, "melee" if self.skill == "melee" else None)


class RollDamage(CharacterAction):
    """Roll a weapon's damage alone."""

    action: Literal["roll_damage"] = "roll_damage"
    weapon: Key | None = None

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        repertoire = game.repertoire(character)
        weapon = repertoire.weapon(self.weapon)
        amount, working = game.dice.total(repertoire.damage_of(weapon), f"{weapon.name} damage")
        source = f"{character.name}’s {weapon.name}"
        report(game, Hit(source, amount, working, weapon.elements, weapon.piercing))


class Assist(Rolling, CharacterAction):
    """Help another character: their next roll becomes Epic on a Success, Tragic on a Fail."""

    action: Literal["assist"] = "assist"
    target: Key
    skill: BasicSkill

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        helped = game.character(self.target)
        if helped is character:
            raise Refusal("Nobody can assist themselves.")
        if helped.standing != "active":
            refuse_if(why_not_able(helped))
        refuse_if(why_no_assist(game, character))
        if fight := game.fight:
            fighter = fight.fighters[character.id]
            fighter.assisted_in_round, fighter.skips = fight.round, True
        plan = self.plan(game, character, self.skill)
        outcome = roll_d20(game, character, plan, f"to assist {helped.name}").outcome
        source = f"{character.name}’s assist"
        if outcome != "minor":
            mark = Mark(kind="epic" if outcome == "success" else "tragic", source=source)
            leave_mark(game, helped, mark)


class RollDice(TableAction):
    """Roll any dice, such as 2d6+1."""

    action: Literal["roll_dice"] = "roll_dice"
    formula: DiceText
    note: Label = ""
    secret: bool = False

    gm_only: ClassVar[bool] = False

    def perform(self, game: Game) -> None:
        total, working = game.dice.total(self.formula, self.note or self.formula)
        text = f"{self.note}{self.note and ': '}{self.formula} comes to {total}."
        audience = GM if self.secret else TABLE
        game.note("dice", text, working=f"{working} = {total}", amount=total, audience=audience)


class RequestRoll(TableAction):
    """Ask characters for a roll; without `characters`, every player character who is up."""

    action: Literal["request_roll"] = "request_roll"
    skill: BasicSkill
    characters: tuple[Key, ...] = Field((), max_length=60)
    note: Label = ""
    secret: bool = False

    def perform(self, game: Game) -> None:
        everyone = game.heroes
        asked = [c for c in [*map(game.character, self.characters)] or everyone if c.is_up]
        if not asked:
            raise Refusal("Nobody is able to roll.")
        requests = game.table.requests
        for key in sorted(requests)[: 1 - KEPT_REQUESTS]:
            del requests[key]
        request = RollRequest(
            id=game.new_id(),
            skill=self.skill,
            note=self.note,
            secret=self.secret,
            characters=tuple(dict.fromkeys(each.id for each in asked)),
        )
        requests[request.id] = request
        names = listed(each.name for each in asked)
        game.note("note", f"The GM asks {names} for {self.skill.title()}. {self.note}".strip())


class AnswerRequest(Rolling, CharacterAction):
    """Make a roll that the GM asked for."""

    action: Literal["answer_request"] = "answer_request"
    request: Key

    def preview(self, game: Game, character: Character) -> RollPlan:
        request = game.table.requests.get(self.request)
        if request is None or not request.awaits(character.id):
            raise Refusal("That roll is no longer wanted.")
        return self.plan(game, character, request.skill, secret=request.secret)

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        plan, request = self.preview(game, character), game.table.requests[self.request]
        if request.secret:
            fact = roll_in_secret(game, character, plan)
            game.note("note", f"{character.name} rolls for the GM’s eyes only.", character)
        else:
            roll = roll_d20(game, character, plan)
            fact = next(each for each in game.facts if each.roll is roll)
        results = request.results | {character.id: fact}
        game.table.requests[request.id] = replace(request, results=results)


class CloseRequest(TableAction):
    action: Literal["close_request"] = "close_request"
    request: Key

    def perform(self, game: Game) -> None:
        request = game.table.requests.pop(self.request, None)
        if request is None:
            raise Refusal("That request is already closed.")
        game.note("note", f"The request for {request.skill.title()} is closed.", audience=GM)
