"""Loose ends: what the end of an action, a turn or a fight settles."""

from rules.engine.counterattacks import able_to_answer
from rules.engine.finishers import let_pass, still_standing
from rules.engine.game import Game
from rules.engine.gear import expire_weapons
from rules.engine.health import clear_fight_marks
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


def end_fight(game: Game) -> None:
    game.table.fight = None
    for character in game.characters.values():
        character.checks_due = False
        clear_fight_marks(character, "possessed")
        expire_weapons(game, character, "fight")
    expire_weapons(game, game.table.stash, "fight")


def _is_moot(game: Game, prompt: Prompt) -> bool:
    if prompt.kind == "wipe":
        heroes = game.heroes
        return not heroes or any(each.hp for each in heroes)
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
