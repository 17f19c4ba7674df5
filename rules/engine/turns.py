"""A fight's order of play: player characters by initiative, then allies, then the GM."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from rules.engine.game import Game
from rules.engine.health import hurt
from rules.engine.refusals import refuse_if
from rules.engine.rolls import plan_roll, roll_d20
from rules.engine.state import Character
from rules.engine.statuses import check_statuses
from rules.engine.table import GM_TURN, Fight, Fighter


@contextmanager
def unattended(game: Game) -> Iterator[None]:
    """Rolls that happen by themselves never ask a player for a face."""
    attended, game.dice = game.dice, game.dice.unattended
    yield
    game.dice = attended


def awaiting_initiative(game: Game) -> list[Character]:
    fight = game.fight
    if fight is None or fight.turn:
        return []
    fighters = fight.fighters
    return [each for each in game.heroes if fighters.get(each.id, Fighter()).initiative is None]


def roll_initiative(game: Game, character: Character, *, tie: bool = False) -> int:
    plan = plan_roll(game, character, "movement", purpose="initiative")
    return roll_d20(game, character, plan, "to break a tie" if tie else "for initiative").total


def _ranked(game: Game, totals: dict[str, int]) -> list[str]:
    order = []
    best_first = sorted(totals, key=totals.__getitem__, reverse=True)
    for _, group in groupby(best_first, key=totals.__getitem__):
        tied = list(group)
        if len(tied) > 1:
            again = {key: roll_initiative(game, game.characters[key], tie=True) for key in tied}
            tied = _ranked(game, again)
        order += tied
    return order


def keep_order(game: Game, fight: Fight) -> None:
    """Seat latecomers, drop those who left, and open the first round once initiative is in."""
    party = {each.id: each for each in game.party}
    if fight.turn in (*party, GM_TURN) and party.keys() == fight.fighters.keys():
        return
    if fight.turn not in (*party, GM_TURN, ""):
        next_turn(game, fight)
    fight.fighters = {key: fight.fighters.get(key) or Fighter() for key in party}
    opening = not fight.turn and not awaiting_initiative(game)
    if opening:
        rolled = {
            key: each.initiative
            for key, each in fight.fighters.items()
            if each.initiative is not None
        }
        with unattended(game):
            fight.order = tuple(_ranked(game, rolled))
    seated = dict.fromkeys([*(key for key in fight.order if key in party), *party])
    fight.order = tuple(sorted(seated, key=lambda key: party[key].is_ally))
    if opening:
        next_turn(game, fight)


def next_turn(game: Game, fight: Fight) -> None:
    if fight.turn == GM_TURN:
        fight.round += 1
    start = fight.order.index(fight.turn) + 1 if fight.turn in fight.order else 0
    with unattended(game):
        for key in fight.order[start:]:
            character = game.characters.get(key)
            if character and character.standing == "active":
                _begin_turn(game, fight, character)
                if character.standing == "active":
                    return
        _begin_gm_turn(game, fight)


def _begin_turn(game: Game, fight: Fight, character: Character) -> None:
    fight.turn = character.id
    game.note("turn", f"Round {fight.round}: {character.name}’s turn.", character)
    fighter = fight.fighters[character.id]
    fighter.moved = fighter.acted = fighter.skips
    if fighter.skips:
        fighter.skips = False
        game.note("turn", f"{character.name} gave up these actions to assist.", character)
    character.checks_due = bool(character.statuses)
    for mark in list(character.marks.values()):
        if mark.kind == "held" and mark.damage:
            amount, working = game.dice.total(mark.damage, mark.source)
            hurt(game, character, max(0, amount), mark.source, working)
    if (windup := character.marks.get("windup")) and windup.amount:
        character.marks["windup"] = windup.model_copy(update={"amount": windup.amount - 1})
        fighter.acted = fighter.acted or windup.amount > 1
        progress = "is still gathering" if windup.amount > 1 else "is ready to release"
        game.note("mark", f"{character.name} {progress} {windup.source}.", character)


def _begin_gm_turn(game: Game, fight: Fight) -> None:
    fight.turn = GM_TURN
    game.note("turn", f"Round {fight.round}: the GM’s action.")
    for enemy in fight.present:
        if enemy.statuses and not game.rules.enemies_never_check:
            check_statuses(game, enemy)
    for enemy in fight.enemies.values():
        # A Mastermind's plan goes on after its death.
        if (boss := enemy.boss) and boss.countdown:
            left = boss.countdown - 1
            enemy.boss = boss.model_copy(update={"countdown": left})
            plan = boss.plan or f"{enemy.name}’s plan"
            text = f"{plan}: {left} to go." if left else f"{plan}: time has run out!"
            game.note("fight", text, enemy)
            if not left:
                game.tell_gm("ruling", text, None)


def fighter_on_turn(game: Game, character: Character) -> Fighter | None:
    fight = game.table.fight
    return fight.fighters[character.id] if fight and fight.turn == character.id else None


def why_checks_first(game: Game, character: Character) -> str | None:
    if character.checks_due and fighter_on_turn(game, character):
        return f"{character.name}’s status checks come first."
    return None


def why_no_combat_action(game: Game, character: Character, *, melee: bool = False) -> str | None:
    if game.table.prompts and game.waiting("reaction", character):
        return f"{character.name} has to react to the counterattack first, or take the hit."
    if (windup := character.marks.get("windup")) and windup.amount:
        return f"{character.name} is gathering {windup.source}."
    if (bloodlust := character.marks.get("bloodlust")) and not melee:
        return f"{bloodlust.source} allows only melee attacks."
    return None


def why_no_assist(game: Game, character: Character) -> str | None:
    fight = game.fight
    if fight and fight.fighters[character.id].assisted_in_round == fight.round:
        return f"{character.name} has already assisted this round."
    return None if len(game.party) > 1 else "There is nobody to assist."


def take_motion(game: Game, character: Character, doing: str) -> None:
    refuse_if(why_checks_first(game, character))
    if fighter := fighter_on_turn(game, character):
        if fighter.moved:
            game.ask_first(f"The motion action is already spent. {doing} anyway?")
        fighter.moved = True


def change_range(game: Game, character: Character, near: bool) -> None:
    take_motion(game, character, "Close in" if near else "Step away")
    game.open_fight().fighters[character.id].near = near
    game.note("turn", f"{character.name} {'closes in' if near else 'steps away'}.", character)


def take_combat_action(game: Game, character: Character, near: bool | None = None) -> None:
    """Acting out of turn, or twice, is allowed and logged."""
    fight = game.table.fight
    if fight is None:
        return
    refuse_if(why_checks_first(game, character))
    fighter = fight.fighters.setdefault(character.id, Fighter())
    if near is not None:
        if fighter.near not in (None, near):
            change_range(game, character, near)
        fighter.near = near
    if fight.turn != character.id:
        game.note("turn", f"{character.name} acts out of turn.", character)
    elif fighter.acted:
        game.note("turn", f"{character.name} takes an extra combat action.", character)
    else:
        fighter.acted = True
