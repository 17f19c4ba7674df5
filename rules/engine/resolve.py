"""The engine's front door."""

from collections.abc import Sequence

from rules.engine.actions.base import Action, CharacterAction, TableAction
from rules.engine.dice import Dice, TypedDice
from rules.engine.facts import GM
from rules.engine.game import Game
from rules.engine.legality import broken_limit
from rules.engine.refusals import Confirm, NeedsDie, Refusal, refuse_if
from rules.engine.wrap_up import tidy


def perform(game: Game, action: Action, actor: str | None = None) -> None:
    """Change a game in place. A refusal may leave it half changed, so `resolve` uses a copy."""
    game.confirmed = action.confirm
    if isinstance(action, CharacterAction) and actor:
        action.perform(game, game.character(actor))
    elif isinstance(action, TableAction) and not actor:
        action.perform(game)
    else:
        whose = "the campaign, not to a character" if actor else "a character: name one"
        raise Refusal(f"The action “{action.action}” belongs to {whose}.")
    tidy(game)


def resolve(
    game: Game, action: Action, actors: Sequence[str] = (), dice: Dice | None = None
) -> Game:
    """The game after an action, with its `facts`; or a Refusal, with nothing changed.

    With several actors, each one does it, and those who cannot are passed over with a note.
    """
    after = game.copy()
    after.facts, after.actors = [], tuple(dict.fromkeys(actors))
    after.dice = dice or action.source_of_dice()
    if len(after.actors) < 2:
        perform(after, action, *after.actors)
        _check_limits(game, after)
        return after
    refusals = []
    for actor in after.actors:
        attempt = after.copy()
        try:
            perform(attempt, action, actor)
            _check_limits(after, attempt)
            after = attempt
        except (Confirm, NeedsDie):
            raise
        except Refusal as refusal:
            refusals.append(refusal)
            text = f"{after.character(actor).name} is passed over. {refusal}"
            after.note("note", text, audience=GM)  # What the others did may be a secret.
    if len(refusals) == len(after.actors):
        raise refusals[0]
    return after


def _check_limits(before: Game, after: Game) -> None:
    for key, character in after.characters.items():
        if character != (was := before.characters.get(key)):
            refuse_if(broken_limit(after.catalog, character, was))


def why_not(game: Game, action: Action, *actors: str) -> str | None:
    """Why an action would be refused, found by trying it up to its first die."""
    try:
        resolve(game, action, actors, TypedDice(()))
    except (Confirm, NeedsDie):
        return None
    except Refusal as refusal:
        return str(refusal)
    return None
