"""The GM's word: on enemies, on conditions, and on any decision that is waiting."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.engine import limits
from rules.engine.actions.base import CharacterAction, TableAction
from rules.engine.actions.fights import Loot, introduce
from rules.engine.counterattacks import land
from rules.engine.facts import GM, TABLE, Fact
from rules.engine.finishers import pass_up, still_standing
from rules.engine.game import Game
from rules.engine.health import cure, die, fall, hurt, inflict, leave_mark, mark_label
from rules.engine.refusals import Refusal
from rules.engine.rolls import follow_up
from rules.engine.schema import DiceText, Key, Name, Note
from rules.engine.state import Character, Mark
from rules.engine.table import Enemy, Prompt
from rules.engine.terms import BasicSkill, MarkKind, Status


class EditEnemy(TableAction):
    """Change an enemy. Whatever is left out stays as it is."""

    action: Literal["edit_enemy"] = "edit_enemy"
    enemy: Key
    by: int = Field(0, ge=-limits.MAX_FIGURE, le=limits.MAX_FIGURE)
    """HP gained or, below 0, lost; armor does not count."""
    name: Name | None = None
    hidden: bool | None = None
    studied: bool | None = None
    """Players may see its figures and weaknesses."""
    inflict: Status | None = None
    cure: Status | None = None
    condition: Name | None = None
    """A note that everyone sees on it, such as Disarmed."""
    end_mark: Key | None = None
    loot: Loot = ()
    """Added to what it carries."""
    disable_mechanism: bool = False
    countdown: int | None = Field(None, ge=0, le=99)

    def perform(self, game: Game) -> None:
        enemy = game.enemy(self.enemy)
        before = enemy.copy()
        self._show(game, enemy)
        if self.by < 0:
            hurt(game, enemy, -self.by)
        elif self.by:
            enemy.hp = min(enemy.max_hp, enemy.hp + self.by)
            game.note("heal", f"{enemy.name} recovers.", enemy, gm_working=f"{enemy.hp} HP")
        if self.inflict:
            inflict(game, enemy, self.inflict)
        cure(game, enemy, [self.cure] if self.cure else [])
        if self.condition:
            leave_mark(game, enemy, Mark(kind="held", source=self.condition))
        if len(enemy.marks) > limits.MAX_MARKS:
            raise Refusal(f"An enemy has at most {limits.MAX_MARKS} conditions.")
        if mark := enemy.marks.pop(self.end_mark or "", None):
            game.note("mark", f"{mark_label(mark)} ends for {enemy.name}.", enemy)
        for goods in self.loot:
            enemy.loot, enemy.bux = (*enemy.loot, *goods.pieces(game)), enemy.bux + goods.bux
            game.note("edit", f"{enemy.name} carries more loot.", audience=GM)
        if len(enemy.loot) > limits.MAX_GEAR:
            raise Refusal(f"An enemy carries at most {limits.MAX_GEAR} things.")
        if enemy.boss and self.disable_mechanism and enemy.boss.mechanism:
            game.note("fight", f"{enemy.boss.mechanism} fails. {enemy.name} is exposed!", enemy)
            enemy.boss = enemy.boss.model_copy(update={"mechanism": ""})
        if enemy.boss and self.countdown is not None:
            enemy.boss = enemy.boss.model_copy(update={"countdown": self.countdown})
            state = f"has {self.countdown} to go" if self.countdown else "is stopped"
            game.note("fight", f"{enemy.name}’s plan {state}.", enemy)
        if enemy == before:
            raise Refusal(f"That changes nothing about {enemy.name}.")

    def _show(self, game: Game, enemy: Enemy) -> None:
        if self.name and self.name != enemy.name:
            game.note("edit", f"{enemy.name} is now called {self.name}.", enemy)
            enemy.name = self.name
        if self.hidden and not enemy.hidden:
            game.note("fight", f"{enemy.name} vanishes.", enemy)
            enemy.hidden = True
        elif self.hidden is False and enemy.hidden:
            enemy.hidden = False
            introduce(game, game.open_fight(), [enemy])
        if self.studied not in (None, enemy.studied):
            enemy.studied = not enemy.studied
            state = "known" if enemy.studied else "hidden again"
            game.note("fight", f"{enemy.name}’s strengths and weaknesses are {state}.", enemy)


class RemoveEnemy(TableAction):
    action: Literal["remove_enemy"] = "remove_enemy"
    enemy: Key

    def perform(self, game: Game) -> None:
        enemy = game.enemy(self.enemy)
        del game.open_fight().enemies[enemy.id]
        game.note("fight", f"{enemy.name} leaves the fight.", enemy)


class SetMark(CharacterAction):
    """Put a condition or another lasting effect on a character."""

    action: Literal["set_mark"] = "set_mark"
    kind: MarkKind = "held"
    name: Name = "The GM"
    skill: BasicSkill | None = None
    damage: DiceText | None = None
    """Taken at the start of each turn, under a hold."""
    movement: int = Field(0, ge=-10, le=0)

    gm_only: ClassVar[bool] = True

    def perform(self, game: Game, character: Character) -> None:
        if self.kind == "windup":
            raise Refusal("Only using the skill starts to gather it.")
        mark = Mark(
            kind=self.kind, source=self.name, skill=self.skill, damage=self.damage,
            amount=self.movement,
        )  # fmt: skip
        leave_mark(game, character, mark)


class Settle(TableAction):
    """Answer any waiting decision.

    Accepting reveals a secret roll, and confirms a death, a wipe or the killing of a boss.
    Dismissing waives a counterattack or a consequence. Either way, a waiting reaction is
    skipped, a finisher passes and a split is made evenly.
    """

    action: Literal["settle"] = "settle"
    prompt: Key
    accept: bool = False
    note: Note = ""
    """The reward, the consequence or the ruling, for the log."""

    def perform(self, game: Game) -> None:
        if self.prompt not in game.table.prompts:
            raise Refusal("That has already been decided.")
        prompt = game.answer(game.table.prompts[self.prompt])
        character = game.characters.get(prompt.character)
        if self.note:
            game.note("ruling", self.note, character)
        if prompt.blow:
            land(game, prompt.blow)
        elif character and prompt.kind in ("finisher", "split"):
            pass_up(game, character, prompt)
        elif self.accept:
            _accept(game, prompt, character)
        if not game.facts:
            # A ruling may be about a hidden enemy.
            audience = GM if prompt.kind in ("secret_roll", "ruling") else TABLE
            verdict = "settles" if self.accept else "waives"
            game.note("ruling", f"The GM {verdict} it: {prompt.text}", audience=audience)


def _accept(game: Game, prompt: Prompt, character: Character | None) -> None:
    if prompt.kind == "wipe":
        for each in game.heroes:
            die(game, each)
    elif prompt.kind == "boss_kill":
        for enemy in still_standing(game, prompt):
            fall(game, enemy)
    elif character and prompt.kind == "death":
        die(game, character)
    elif character and (secret := prompt.secret) and secret.roll:
        text = f"Revealed: {secret.text}"
        game.facts.append(Fact("roll", text, secret.subject, secret.working, roll=secret.roll))
        follow_up(game, character, secret.roll, None)
