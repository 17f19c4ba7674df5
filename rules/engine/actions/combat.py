"""What a character does with a weapon, a skill or an item, in a fight or outside one."""

from typing import Literal, NamedTuple

from pydantic import Field

from rules.engine.actions.base import CharacterAction
from rules.engine.aiming import Aim, Plan, as_power, plan_use, why_pointless
from rules.engine.content import Power, Skill, Weapon
from rules.engine.counterattacks import react, reactions
from rules.engine.effects import Finisher, Reaction, Rider
from rules.engine.finishers import (
    Opening,
    carry_on,
    finish,
    finishers,
    moves_on,
    offer_finisher,
    split,
    still_standing,
)
from rules.engine.game import Game
from rules.engine.gear import carried, take_out
from rules.engine.health import why_not_able, why_not_afford
from rules.engine.powers import Use
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.schema import Figure, Key
from rules.engine.state import Character
from rules.engine.turns import (
    awaiting_initiative,
    change_range,
    fighter_on_turn,
    roll_initiative,
)
from rules.engine.wrap_up import end_turn


class Means(NamedTuple):
    """What is being used, and the action that uses it directly."""

    action: "Using"
    key: str
    power: Power
    weapon: Weapon | None = None


class Using(Aim, CharacterAction):
    def means(self, game: Game, character: Character) -> Means:
        raise NotImplementedError

    def preview(self, game: Game, character: Character) -> Plan:
        aim, key, power, weapon = self.means(game, character)
        plan = plan_use(game, character, key, power, aim, weapon)
        refuse_if(plan.why_too_costly(character))
        return plan

    def perform(self, game: Game, character: Character) -> None:
        if moves_on(game, character):
            self.carry_out(game, character, self.preview(game, character))

    def carry_out(self, game: Game, character: Character, plan: Plan) -> None:
        Use(game, character, plan).carry_out()


class Attack(Using):
    """Attack with a weapon: by default, the first one equipped."""

    action: Literal["attack"] = "attack"
    weapon: Key | None = None

    def means(self, game: Game, character: Character) -> Means:
        repertoire = game.repertoire(character)
        weapon = repertoire.weapon(self.weapon)
        return Means(self, "", as_power(weapon, repertoire.damage_of(weapon)), weapon)


class UseSkill(Using):
    """Use a class or custom skill. Naming a rider, such as Feint, attacks with it added."""

    action: Literal["use_skill"] = "use_skill"
    skill: Key
    weapon: Key | None = None

    def _known(self, game: Game, character: Character) -> tuple[str, Skill]:
        repertoire = game.repertoire(character)
        key = repertoire.skill_key(character, self.skill)
        return key, repertoire.skills[key]

    def means(self, game: Game, character: Character) -> Means:
        key, skill = self._known(game, character)
        if skill.target or not skill.effects:
            return Means(self, key, skill)
        added = next((each for each in skill.effects if isinstance(each, Rider | Finisher)), None)
        if added is None:
            raise Refusal(f"{skill.name} is not used on its own: it shows up when it applies.")
        kind = added.weapon if isinstance(added, Rider) else None
        suitable = (
            weapon_key
            for weapon_key, weapon in game.repertoire(character).weapons.items()
            if added.style in (None, weapon.style) and kind in (None, weapon.kind)
        )
        aim = {name: getattr(self, name) for name in Aim.model_fields}
        aim |= {"riders": (*self.riders, key), "weapon": self.weapon or next(suitable, None)}
        return Attack(**aim).means(game, character)

    def perform(self, game: Game, character: Character) -> None:
        key, skill = self._known(game, character)
        kinds = {type(effect) for effect in skill.effects}
        if Reaction in kinds and (game.waiting("reaction", character) or not skill.target):
            React(skill=key).perform(game, character)
        elif Finisher in kinds and game.waiting("finisher", character):
            Finish(skill=key, spend=self.spend).perform(game, character)
        else:
            super().perform(game, character)


class UseItem(Using):
    """Use an item: on oneself, unless a target is given."""

    action: Literal["use_item"] = "use_item"
    item: Key

    def means(self, game: Game, character: Character) -> Means:
        name = carried(character, self.item).name
        item = game.repertoire(character).items.get(self.item)
        if item is None or not item.target:
            raise Refusal(f"{name} is not something to use up.")
        return Means(self, self.item, item)

    def carry_out(self, game: Game, character: Character, plan: Plan) -> None:
        if pointless := why_pointless(plan):
            game.ask_first(f"{pointless} Use it anyway?")
        if not game.repertoire(character).items[self.item].reusable:
            take_out(character, self.item)
        super().carry_out(game, character, plan)


class React(CharacterAction):
    """Answer a counterattack with a reaction or, without `skill`, take the hit."""

    action: Literal["react"] = "react"
    skill: Key | None = None
    prompt: Key | None = None

    def perform(self, game: Game, character: Character) -> None:
        if self.skill and not game.fight and not game.waiting("reaction", character):
            refuse_if(why_not_able(character))
            prompt, held = None, game.repertoire(character).reactions
        elif game.waiting("reaction", character):
            prompt = game.find_prompt("reaction", character, self.prompt)
            held = reactions(game, character, prompt.style)
        else:
            raise Refusal(f"No counterattack is waiting for {character.name}’s reaction.")
        chosen = next((each for each in held if each.key == self.skill), None)
        if self.skill and chosen is None:
            raise Refusal("That reaction does not fit this counterattack, or costs too much SP.")
        if chosen:
            refuse_if(why_not_afford(character, chosen.cost, chosen.power.name))
        react(game, character, prompt, chosen)


class Finish(CharacterAction):
    """Follow a hit with a finisher or, without `skill`, let the chance pass."""

    action: Literal["finish"] = "finish"
    skill: Key | None = None
    target: Key | None = None
    spend: int = 1

    def perform(self, game: Game, character: Character) -> None:
        prompt = game.answer(game.find_prompt("finisher", character, None))
        if self.skill:
            offered = finishers(game, character, prompt.style)
            held = next((each for each in offered if each.key == self.skill), None)
            enemies = [e for e in still_standing(game, prompt) if self.target in (None, e.id)]
            if held is None or not enemies:
                raise Refusal("That finisher cannot follow this hit.")
            opening = Opening(prompt.amount, prompt.elements)
            finish(game, character, held, enemies[0], self.spend, opening)
        else:
            game.note("turn", f"{character.name} holds back.", character)
        carry_on(game, character, prompt)


class Split(CharacterAction):
    """Share out damage by enemy id or, without `shares`, evenly."""

    action: Literal["split"] = "split"
    shares: dict[Key, Figure] = Field({}, max_length=60)

    def perform(self, game: Game, character: Character) -> None:
        prompt = game.answer(game.find_prompt("split", character, None))
        split(game, character, prompt, self.shares)
        subjects = tuple(enemy.id for enemy in still_standing(game, prompt))
        if not offer_finisher(
            game, character, prompt.source, Opening(0, prompt.elements), subjects=subjects,
            style=prompt.style, provokes=prompt.provokes,
        ):  # fmt: skip
            carry_on(game, character, prompt)


class RollInitiative(CharacterAction):
    action: Literal["roll_initiative"] = "roll_initiative"

    def perform(self, game: Game, character: Character) -> None:
        fight = game.open_fight()
        if all(each is not character for each in awaiting_initiative(game)):
            raise Refusal(f"{character.name} already has a place in the order.")
        fight.fighters[character.id].initiative = roll_initiative(game, character)


class Move(CharacterAction):
    """Spend the motion action to close in on the enemies, or to step away."""

    action: Literal["move"] = "move"
    near: bool

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        change_range(game, character, self.near)


class EndTurn(CharacterAction):
    """End one's turn. Status checks that are still due are rolled first."""

    action: Literal["end_turn"] = "end_turn"

    def perform(self, game: Game, character: Character) -> None:
        fight = game.open_fight()
        if not fighter_on_turn(game, character):
            raise Refusal(f"It is not {character.name}’s turn.")
        end_turn(game, fight)
