"""Damage meeting a target, in the book's order: elements, armor, then Wall or Block."""

from typing import NamedTuple

from rules.engine import limits
from rules.engine.dice import term
from rules.engine.game import Game
from rules.engine.health import hurt
from rules.engine.state import Character, Combatant
from rules.engine.table import Enemy
from rules.engine.terms import OPPOSITE, Element


class Hit(NamedTuple):
    """Damage as it leaves the attacker."""

    source: str
    amount: int
    working: str
    elements: tuple[Element, ...] = ()
    piercing: bool = False


def defences(target: Combatant, hit: Hit) -> list[tuple[str, int]]:
    """What the target's elements and armor add to a hit or take from it."""
    if isinstance(target, Enemy):
        protections, weak, armor = target.form.elements, target.form.weak, target.form.armor
    else:
        assert isinstance(target, Character)
        protections = tuple(element for piece in target.worn for element in piece.elements)
        weak, armor = (), target.armor
    steps = []
    if hit.elements:
        if any(element in protections for element in hit.elements):
            steps.append(("same element", limits.SAME_ELEMENT))
        if any(OPPOSITE[element] in protections for element in hit.elements):
            steps.append(("opposing element", limits.OPPOSING_ELEMENT))
        elif any(element in weak for element in hit.elements):
            steps.append(("weakness", limits.OPPOSING_ELEMENT))
    if armor and not hit.piercing:
        steps.append(("armor", -armor))
    return steps


def why_unharmed(target: Combatant, hit: Hit) -> str | None:
    if not isinstance(target, Enemy):
        return None
    if target.is_shielded:
        return f"{target.name} is shielded from {hit.source}."
    if hit.elements and all(element in target.form.immune for element in hit.elements):
        return f"{target.name} is immune to {hit.source}."
    return None


def strike(
    game: Game, attacker: Combatant | None, target: Combatant, hit: Hit, blocked: int = 0
) -> int:
    """Land a hit. Give the armor that was to spare, which more damage would have to get past."""
    if not target.hp:
        return 0
    if unharmed := why_unharmed(target, hit):
        game.note("damage", unharmed, target)
        return 0
    if target.marks.pop("wall", None):
        game.note("damage", f"A Wall stops {hit.source} from harming {target.name}.", target)
        return 0
    steps = defences(target, hit)
    total = hit.amount + sum([amount for _, amount in steps])
    if target.marks.pop("half_wall", None) and total > 0:
        steps.append(("Wall", total // 2 - total))
        total //= 2
    if blocked:
        steps.append(("Block", -blocked))
        total -= blocked
    dealt = max(total, 1 if game.rules.minimum_damage_one else 0)
    working = hit.working + "".join([term(amount, label) for label, amount in steps])
    if dealt != total:
        working += f" = {total}, at least {dealt}"
    elif working.count(" ") > 1:  # One die alone needs no sum.
        working += f" = {dealt}"
    mirror = target.marks.pop("reflect", None) if attacker else None
    if steps and isinstance(target, Enemy) and not target.studied:
        hurt(game, target, dealt, hit.source, f"{hit.working}, {dealt} after its defences", working)
    else:
        hurt(game, target, dealt, hit.source, working)
    if mirror and attacker and dealt:
        if unharmed := why_unharmed(attacker, Hit(mirror.source, dealt, "")):
            game.note("damage", unharmed, attacker)
        else:
            hurt(game, attacker, dealt, mirror.source)
    return dealt - total
