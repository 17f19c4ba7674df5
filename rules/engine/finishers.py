"""What a player decides after a hit and before the counterattack: a finisher, or a split."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.counterattacks import lucky, provoke
from rules.engine.damage import Hit, strike, why_unharmed
from rules.engine.effects import Finisher
from rules.engine.game import Game
from rules.engine.health import fall, hurt, spend, why_not_afford
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.repertoire import Held
from rules.engine.state import Character
from rules.engine.table import Enemy, Prompt
from rules.engine.terms import Element, Style


def finishers(game: Game, character: Character, style: Style | None) -> list[Held[Finisher]]:
    """Those that fit the attack and can be paid for."""
    return [
        held
        for held in game.repertoire(character).finishers
        if held.effect.style == style and max(held.cost, not held.effect.kill) <= character.sp
    ]


def spendable(character: Character, held: Held[Finisher]) -> range:
    """The SP that can be put into a finisher that turns it into damage."""
    return range(1, min(held.effect.spend_up_to, character.sp - held.cost) + 1)


def still_standing(game: Game, prompt: Prompt) -> list[Enemy]:
    return [e for e in (game.fight.present if game.fight else ()) if e.id in prompt.subjects]


class Opening(NamedTuple):
    """What a finisher inherits from its hit."""

    armor: int
    """What the hit did not get through."""
    elements: tuple[Element, ...]


def why_futile(held: Held[Finisher], enemy: Enemy, elements: tuple[Element, ...]) -> str | None:
    """Added damage has the elements of the hit. A chance to kill has none."""
    return why_unharmed(enemy, Hit(held.power.name, 0, "", () if held.effect.kill else elements))


def offer_finisher(
    game: Game,
    character: Character,
    source: str,
    opening: Opening,
    *,
    subjects: tuple[str, ...],
    style: Style | None,
    provokes: bool,
) -> bool:
    """Ask the player after a hit, if a finisher could do anything."""
    if not character.is_up or all(
        why_futile(held, enemy, opening.elements)
        for held in finishers(game, character, style)
        for enemy in map(game.enemy, subjects)
        if enemy.hp
    ):
        return False
    game.prompt(
        "finisher", f"{source} hits. Follow it up?", character, subjects=subjects, style=style,
        provokes=provokes, amount=opening.armor, elements=opening.elements,
    )  # fmt: skip
    return True


def finish(
    game: Game,
    character: Character,
    held: Held[Finisher],
    enemy: Enemy | None,
    sp: int,
    opening: Opening,
) -> None:
    """Without an enemy, the result is reported. One that could do nothing is not paid for."""
    name, finisher, armor = held.power.name, held.effect, opening.armor
    if enemy and (futile := why_futile(held, enemy, opening.elements)):
        game.note("damage", futile, enemy)
        return
    if finisher.kill:
        sp = 0
    elif not 1 <= sp <= finisher.spend_up_to:
        raise Refusal(f"{name} takes from 1 to {finisher.spend_up_to} SP.")
    refuse_if(why_not_afford(character, held.cost + sp, name))
    spend(game, character, held.cost + sp, name)
    if finisher.kill:
        kills, working = lucky(game, finisher.kill, name)
        text = f"{name} is lethal!" if kills else f"{name} misses its mark."
        game.note("dice", text, character, working=working)
        if kills and enemy and enemy.boss:
            question = f"{name} would kill {enemy.name}, a boss. Let it?"
            game.prompt("boss_kill", question, character, subjects=(enemy.id,))
        elif kills and enemy:
            fall(game, enemy)
    elif enemy:
        hurt(game, enemy, max(0, sp - armor), name, gm=f"{sp} − {armor} armor" if armor else "")
    else:
        game.note("damage", f"{name} adds {sp} damage.", character, amount=sp)


def even_split(total: int, enemies: list[Enemy]) -> dict[str, int]:
    share, spare = divmod(total, len(enemies) or 1)
    return {enemy.id: share + (place < spare) for place, enemy in enumerate(enemies)}


def split(game: Game, character: Character, prompt: Prompt, shares: Mapping[str, int]) -> None:
    enemies = still_standing(game, prompt)
    shares = shares or even_split(prompt.amount, enemies)
    if not shares.keys() <= {enemy.id for enemy in enemies}:
        raise Refusal("One of those enemies is no longer a target.")
    if enemies and (shared := sum(shares.values())) != prompt.amount:
        raise Refusal(f"Share out exactly {prompt.amount} damage, not {shared}.")
    for enemy in enemies:
        if share := shares.get(enemy.id):
            hit = Hit(prompt.source, share, f"{share} shared", prompt.elements, prompt.piercing)
            strike(game, character, enemy, hit)


def carry_on(game: Game, character: Character, prompt: Prompt) -> None:
    if prompt.provokes:
        provoke(game, character, prompt.subjects, prompt.style)


def pass_up(game: Game, character: Character, prompt: Prompt) -> None:
    """Decline a finisher, or share the damage of a split evenly."""
    if prompt.kind == "split":
        split(game, character, prompt, {})
    carry_on(game, character, prompt)


def let_pass(game: Game, character: Character) -> None:
    """A player who moves on has passed up whatever their last hit offered.

    What follows is part of the new exchange: in the old one, each would block the other's undo.
    """
    for prompt in [*game.waiting("finisher", character), *game.waiting("split", character)]:
        del game.table.prompts[prompt.id]
        pass_up(game, character, prompt)


def moves_on(game: Game, character: Character) -> bool:
    """Settle the last action before a new one. False if its counterattack now comes first."""
    if not game.table.prompts:
        return True
    before = character.is_up, game.waiting("reaction", character)
    let_pass(game, character)
    return before == (character.is_up, game.waiting("reaction", character))
