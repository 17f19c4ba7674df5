"""The GM's side of a fight."""

from collections.abc import Sequence
from typing import Annotated, Literal
from uuid import uuid4

from pydantic import Field

from rules.engine import limits
from rules.engine.actions.base import TableAction
from rules.engine.actions.trade import Goods, receive
from rules.engine.content import Monster, MonsterAttack, look_up
from rules.engine.counterattacks import able_to_answer, counterattack, declare, land
from rules.engine.game import Game
from rules.engine.health import why_not_able
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.schema import Bux, Key, Label, Name, Schema, Slug
from rules.engine.state import Gear
from rules.engine.table import Enemy, Fight
from rules.engine.terms import listed
from rules.engine.turns import awaiting_initiative, keep_order, roll_initiative, unattended
from rules.engine.wrap_up import catch_up_on_checks, end_fight, end_turn

Loot = Annotated[tuple[Goods, ...], Field(max_length=30)]


class Foe(Schema):
    """Enemies of one kind: a monster's slug, or its figures in full."""

    monster: Slug | Monster
    count: int = Field(1, ge=1, le=limits.MAX_ENEMIES)
    name: Name | None = None
    hidden: bool = False
    loot: Loot = ()
    """What each one carries."""

    def definition(self, game: Game) -> Monster:
        if isinstance(self.monster, str):
            return look_up(game.catalog.monsters, self.monster, "monster")
        return self.monster


Foes = Annotated[tuple[Slug | Foe, ...], Field(min_length=1, max_length=limits.MAX_ENEMIES)]


def introduce(game: Game, fight: Fight, enemies: Sequence[Enemy]) -> None:
    """Number enemies as players first see them, so that no gap betrays a hidden one."""
    names = [enemy.name for enemy in enemies]
    for enemy in (each for each in enemies if not each.introduced):
        enemy.introduced = True
        number = fight.numbered[enemy.name] = fight.numbered.get(enemy.name, 0) + 1
        if number > 1 or names.count(enemy.name) > 1:
            enemy.name = f"{enemy.name} {number}"
    if enemies:
        verb = "appears" if len(enemies) == 1 else "appear"
        game.note("fight", f"{listed(enemy.name for enemy in enemies)} {verb}!")


def bring_on(game: Game, fight: Fight, foes: Sequence[str | Foe]) -> None:
    groups = [Foe(monster=foe) if isinstance(foe, str) else foe for foe in foes]
    if len(fight.enemies) + sum(group.count for group in groups) > limits.MAX_ENEMIES:
        raise Refusal(f"A fight holds at most {limits.MAX_ENEMIES} enemies.")
    arrivals = []
    for group in sorted(groups, key=lambda group: group.hidden):
        monster = group.definition(game)
        for _ in range(group.count):
            enemy = Enemy(
                id=game.new_id(),
                name=group.name or monster.name,
                hp=monster.hp,
                max_hp=monster.hp,
                form=monster.first_form,
                boss=monster.boss,
                hidden=group.hidden,
                loot=tuple(piece for goods in group.loot for piece in goods.pieces(game)),
                bux=sum(goods.bux for goods in group.loot),
            )
            fight.enemies[enemy.id] = enemy
            arrivals.append(enemy)
            if enemy.hidden:
                game.note("fight", f"{enemy.name} lies in wait.", enemy)
    introduce(game, fight, [enemy for enemy in arrivals if not enemy.hidden])


class StartFight(TableAction):
    """Start a fight with the whole party. With `ask`, players roll their own initiative."""

    action: Literal["start_fight"] = "start_fight"
    enemies: Foes
    name: Label = ""
    initiative: Literal["roll", "ask"] = "roll"
    rolling_own: tuple[Key, ...] = Field((), max_length=100)
    """Characters who are asked for their initiative even when the others' is rolled."""

    def perform(self, game: Game) -> None:
        if game.fight:
            raise Refusal("A fight is already going on. End it, or add the enemies to it.")
        if not game.party:
            raise Refusal("There is nobody in the party to fight.")
        catch_up_on_checks(game)
        fight = game.table.fight = Fight(id=str(uuid4()), name=self.name)
        game.note("fight", f"A fight begins{self.name and ': '}{self.name}.")
        bring_on(game, fight, self.enemies)
        keep_order(game, fight)
        if self.initiative == "roll":
            _roll_for_the_rest(game, fight, but=self.rolling_own)


def _roll_for_the_rest(game: Game, fight: Fight, but: Sequence[str] = ()) -> None:
    for character in awaiting_initiative(game):
        if character.id not in but:
            fight.fighters[character.id].initiative = roll_initiative(game, character)


class AddEnemies(TableAction):
    action: Literal["add_enemies"] = "add_enemies"
    enemies: Foes

    def perform(self, game: Game) -> None:
        bring_on(game, game.open_fight(), self.enemies)


class NextTurn(TableAction):
    """End or skip the current turn. Before the first, roll whatever initiative is missing.

    Status checks that are still due are rolled first.
    """

    action: Literal["next_turn"] = "next_turn"
    after: Key | None = None
    """The turn that is meant, so that two people's taps do not skip two turns."""

    def perform(self, game: Game) -> None:
        fight = game.open_fight()
        if self.after and self.after != fight.turn:
            raise Refusal("That turn has already ended.")
        if fight.turn:
            with unattended(game):
                end_turn(game, fight)
        else:
            _roll_for_the_rest(game, fight)


class Strike(TableAction):
    enemy: Key | None = None
    attack: int = Field(0, ge=0)
    """The attack's position in the enemy's list."""
    targets: tuple[Key, ...] = Field((), max_length=60)
    """Those that are not named are drawn at random."""

    def attack_of(self, enemy: Enemy) -> MonsterAttack:
        if self.attack >= len(enemy.form.attacks):
            raise Refusal(f"{enemy.name} has no such attack.")
        return enemy.form.attacks[self.attack]


class Counterattack(Strike):
    """Answer a Minor Success or a Fail: by default, the one that has waited longest."""

    action: Literal["counterattack"] = "counterattack"
    prompt: Key | None = None

    def perform(self, game: Game) -> None:
        prompt = game.answer(game.find_prompt("counterattack", None, self.prompt))
        able = [e for e in able_to_answer(game, prompt.subjects) if self.enemy in (None, e.id)]
        if not able:
            raise Refusal("That enemy cannot make this counterattack.")
        aimed_at = [*map(game.character, dict.fromkeys([prompt.character, *self.targets]))]
        counterattack(game, able[0], self.attack_of(able[0]), aimed_at, prompt.style)


class EnemyAttack(Strike):
    """An enemy attacks unprovoked, as the GM's action. Nobody can react to it."""

    action: Literal["enemy_attack"] = "enemy_attack"
    enemy: Key

    def perform(self, game: Game) -> None:
        enemy = game.enemy(self.enemy)
        if not enemy.hp:
            raise Refusal(f"{enemy.name} is already defeated.")
        aimed_at = [*map(game.character, dict.fromkeys(self.targets))]
        for character in aimed_at:
            refuse_if(why_not_able(character))
        if not any(each.hp for each in game.party):
            raise Refusal("Nobody is left standing.")
        if enemy.hidden:
            enemy.hidden = False
            introduce(game, game.open_fight(), [enemy])
        if blow := declare(game, enemy, self.attack_of(enemy), aimed_at, "attacks"):
            land(game, blow)


def spoils(fight: Fight) -> tuple[list[Gear], int]:
    """The gear and the bux that the defeated carried."""
    fallen = [enemy for enemy in fight.enemies.values() if not (enemy.hp or enemy.hidden)]
    return [piece for enemy in fallen for piece in enemy.loot], sum(each.bux for each in fallen)


class EndFight(TableAction):
    """End the fight. What the defeated carried, and any further loot, goes to the stash."""

    action: Literal["end_fight"] = "end_fight"
    loot: Loot = ()
    bux: Bux = 0

    def perform(self, game: Game) -> None:
        fight = game.open_fight()
        for prompt in game.waiting("reaction"):
            if prompt.blow:
                land(game, prompt.blow)
        game.note("fight", "Victory!" if not fight.present else "The fight is over.")
        pieces, bux = spoils(fight)
        pieces += [piece for goods in self.loot for piece in goods.pieces(game)]
        bux += self.bux + sum(goods.bux for goods in self.loot)
        if pieces or bux:
            gained = receive(game, game.table.stash, pieces, bux)
            game.note("loot", f"The party stash gains {gained}.", amount=bux)
        end_fight(game)
