"""Loose ends: what the end of an action, a turn or a fight settles."""

from rules.engine.counterattacks import able_to_answer
from rules.engine.finishers import let_pass, still_standing
from rules.engine.game import Game
from rules.engine.gear import expire_weapons
from rules.engine.health import clear_fight_marks, is_wiped_out, watch_for_wipe
from rules.engine.state import Character
from rules.engine.statuses import check_statuses
from rules.engine.table import FIGHT_PROMPTS, Fight, Prompt
from rules.engine.turns import keep_order, next_turn, unattended


def end_turn(game: Game, fight: Fight) -> None:
    character = game.characters.get(fight.turn)
    if character and character.checks_due:
        check_statuses(game, character)
    if character and game.table.prompts:
        with unattended(game):
            let_pass(game, character)
    next_turn(game, fight)


def catch_up_on_checks(game: Game) -> None:
    """Roll what entering an area called for, before the next area or a fight calls again."""
    with unattended(game):
        for character in game.party:
            if character.checks_due:
                check_statuses(game, character)


def _leave_fight(game: Game, character: Character) -> None:
    character.checks_due = False
    clear_fight_marks(character, "possessed")
    expire_weapons(game, character, "fight")


def end_fight(game: Game) -> None:
    game.table.fight = None
    for character in game.characters.values():
        _leave_fight(game, character)
    expire_weapons(game, game.table.stash, "fight")


def settle_move(game: Game, key: str, *, from_fight: bool = False) -> None:
    """A character has just joined this game, with their allies, or has just left it."""
    if (mover := game.characters.get(key)) is None:
        watch_for_wipe(game)
    elif from_fight:
        for character in (mover, *game.allies_of(mover)):
            _leave_fight(game, character)
    tidy(game)


def _is_moot(game: Game, prompt: Prompt) -> bool:
    if prompt.kind == "wipe":
        return not is_wiped_out(game)
    if not prompt.character:
        return False
    character = game.characters.get(prompt.character)
    if character is None or (prompt.kind in FIGHT_PROMPTS and not game.fight):
        return True
    match prompt.kind:
        case "counterattack":
            return not (character.is_up and able_to_answer(game, prompt.subjects))
        case "finisher" | "split" | "boss_kill":
            return not still_standing(game, prompt)
        case "death":
            return not character.knocked_out or character.sp > 0
        case "cure":
            return not character.statuses
        case "retention":
            return not any(each.id in prompt.subjects for each in game.party)
    return False


def tidy(game: Game) -> None:
    """Keep the order of play in step with the party, and drop decisions that no longer matter."""
    if fight := game.table.fight:
        keep_order(game, fight)
    for prompt in list(game.table.prompts.values()):
        if _is_moot(game, prompt):
            del game.table.prompts[prompt.id]
