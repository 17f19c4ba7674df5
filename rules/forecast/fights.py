"""One encounter, played from initiative to the end, as often as wanted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from random import Random

from rules.engine.actions.base import Action
from rules.engine.actions.combat import EndTurn
from rules.engine.actions.fights import Foe, NextTurn, StartFight
from rules.engine.actions.overruling import EditEnemy
from rules.engine.actions.recovery import CheckStatuses, EndMark, Revive
from rules.engine.changes import CHARACTER_JSON
from rules.engine.content import Catalog
from rules.engine.dice import Dice
from rules.engine.game import Game
from rules.engine.limits import MAX_ENEMIES
from rules.engine.refusals import Refusal
from rules.engine.resolve import perform
from rules.engine.state import Character
from rules.engine.table import GM_TURN, Fight, Table
from rules.engine.wrap_up import end_fight
from rules.forecast.players import Player, answer
from rules.forecast.tally import Tally, record

MAX_ROUNDS = 100
MECHANISM_ROUNDS = 2
_END_TURN, _NEXT_TURN, _CHECK, _REVIVE = EndTurn(), NextTurn(), CheckStatuses(), Revive()


@dataclass(frozen=True)
class Matchup:
    """All that a forecast depends on, small enough to send to another process."""

    game: Game
    foes: tuple[Foe, ...]

    @classmethod
    def of(cls, game: Game, foes: Sequence[str | Foe], *, rested: bool = False) -> "Matchup":
        party = {each.id: replace(each.copy(), notes="", description="") for each in game.party}
        classes, items = game.catalog.classes, game.catalog.items
        catalog = Catalog(
            classes={k: classes[k] for c in party.values() for k in c.crystals if k in classes},
            items={k: items[k] for c in party.values() for k in c.gear if k in items},
        )
        rules = game.rules.model_copy(update={"automatic_counterattacks": True})
        # With no GM to prompt, a Breakthrough or a Catastrophe brings nothing extra.
        own = Game(catalog=catalog, characters=party, table=Table(rules=rules), solo=True)
        own.dice = Dice(Random(0))  # The system's source cannot be sent to another process.
        end_fight(own)
        for each in party.values() if rested else ():
            each.hp, each.sp, each.statuses, each.activated = each.max_hp, each.max_sp, (), ()
        if not _heroes_stand(own):
            raise Refusal("A forecast needs a player character who is on their feet.")
        groups = [Foe(monster=foe) if isinstance(foe, str) else foe for foe in foes]
        if not 0 < sum(group.count for group in groups) <= MAX_ENEMIES:
            raise Refusal(f"A forecast needs from 1 to {MAX_ENEMIES} enemies.")
        whole = (Foe(monster=f.definition(game), count=f.count, hidden=f.hidden) for f in groups)
        return cls(own, tuple(whole))

    @property
    def countdown(self) -> int:
        """The rounds until a Mastermind's plan succeeds; 0 without one."""
        bosses = [foe.definition(self.game).boss for foe in self.foes]
        return min((boss.countdown for boss in bosses if boss and boss.countdown), default=0)

    @property
    def fingerprint(self) -> str:
        digest = sha256(
            "".join(s.model_dump_json() for s in (self.game.rules, *self.foes)).encode()
        )
        for character in self.game.party:
            digest.update(CHARACTER_JSON.dump_json(character))
        return digest.hexdigest()[:16]


def _heroes_stand(game: Game) -> bool:
    return any(each.hp and each.leader is None for each in game.characters.values())


class Simulation:
    def __init__(self, matchup: Matchup) -> None:
        self.matchup, self.countdown = matchup, matchup.countdown
        self.start = StartFight(enemies=matchup.foes)
        rehearsal = matchup.game.copy()
        for each in rehearsal.party:
            # Blind, so that each plan tells whether it needs sight.
            each.hp, each.sp, each.activated, each.marks = each.max_hp, 10**6, ("blind",), {}
        perform(rehearsal, StartFight(enemies=matchup.foes, initiative="ask"))
        for enemy in rehearsal.open_fight().enemies.values():
            enemy.hidden = False
        self.players = {each.id: Player(rehearsal, each) for each in rehearsal.party}
        self.outfits = rehearsal.repertoires

    def play(self, seed: int, number: int) -> Game:
        """Each fight has its own dice, so the result is the same however fights are shared out."""
        game = self.matchup.game.copy()
        game.repertoires = self.outfits.copy()
        game.dice = Dice(Random(seed << 32 | number))
        perform(game, self.start)
        fight = game.open_fight()
        while not fight.is_won and _heroes_stand(game):
            if fight.turn == GM_TURN:
                if fight.round == MAX_ROUNDS:
                    break
                _play_gm(game, fight)
            else:
                self._take_turn(game, fight, game.characters[fight.turn])
        return game

    def tally(self, seed: int, number: int) -> Tally:
        return record(self.matchup.game, self.play(seed, number), self.countdown)

    def _take_turn(self, game: Game, fight: Fight, me: Character) -> None:
        player, fighter = self.players[me.id], fight.fighters[me.id]
        holds = [key for key, mark in me.marks.items() if mark.kind == "held"]
        if me.checks_due and me.hp:
            _do(game, _CHECK, me)
        elif not me.hp:
            _do(game, _REVIVE, me)
        if me.hp and not fighter.acted:
            if item := player.tend(game, me, "item"):
                _do(game, item, me)
            if not fight.present:
                _spring_ambush(game, fight)
            if action := player.tend(game, me, "skill") or player.attack(game, me, fighter):
                _do(game, action, me)
        for key in holds:
            if key in me.marks:
                perform(game, EndMark(mark=key), me.id)
        if fight.turn == me.id and not fight.is_won:
            perform(game, _END_TURN, me.id)


def _do(game: Game, action: Action, me: Character) -> None:
    # Homebrew can be refused for a reason that a simulated player does not foresee.
    with suppress(Refusal):
        perform(game, action, me.id)
    while game.table.prompts:
        prompt = next(iter(game.table.prompts.values()))
        if reply := answer(game, game.character(prompt.character), prompt):
            perform(game, reply, prompt.character)
        else:
            game.answer(prompt)


def _spring_ambush(game: Game, fight: Fight) -> None:
    for enemy in fight.enemies.values():
        if enemy.hidden:
            perform(game, EditEnemy(enemy=enemy.id, hidden=False))


def _play_gm(game: Game, fight: Fight) -> None:
    _spring_ambush(game, fight)
    for enemy in fight.enemies.values():
        if enemy.boss and enemy.boss.mechanism and fight.round >= MECHANISM_ROUNDS:
            perform(game, EditEnemy(enemy=enemy.id, disable_mechanism=True))
    perform(game, _NEXT_TURN)
