"""Status checks: a Success clears the status, a Minor Success holds it off, a Fail activates it."""

from rules.engine.damage import Hit, strike
from rules.engine.facts import GM
from rules.engine.game import Game
from rules.engine.health import cure, drain, hurt
from rules.engine.rolls import outcome_of, plan_roll, roll_d20
from rules.engine.state import Character, Combatant
from rules.engine.table import Enemy
from rules.engine.terms import DRAINS, OUTCOME_NAMES, RESISTED_BY, Status


def check_statuses(game: Game, target: Character | Enemy) -> None:
    """Numb goes first, because it makes the other checks Tragic."""
    if isinstance(target, Character):
        target.checks_due = False
    for status in sorted(target.statuses, key=lambda status: status != "numb"):
        if status not in target.statuses:
            continue
        target.activated = tuple(each for each in target.activated if each != status)
        reason = f"against {status.title()}"
        if isinstance(target, Character):
            plan = plan_roll(game, target, RESISTED_BY[status], purpose="check")
            outcome = roll_d20(game, target, plan, reason).outcome
        else:
            face = game.dice.roll(20, f"{target.name} {reason}")
            outcome = outcome_of(face, 0)
            text = f"{target.name} rolls {reason}: {OUTCOME_NAMES[outcome]}."
            game.note("dice", text, target, working=f"d20 {face}")
        if outcome == "success":
            cure(game, target, [status])
        elif outcome == "fail" and target.hp:
            _activate(game, target, status)


def _activate(game: Game, target: Character | Enemy, status: Status) -> None:
    if status in DRAINS:
        pool, dice = DRAINS[status]
        amount, working = game.dice.total(dice, status.title())
        working = "" if dice.isdigit() else working
        if pool == "sp" and isinstance(target, Character):
            drain(game, target, amount, status.title(), working)
        else:
            hurt(game, target, amount, status.title(), working)
    elif status == "mania":
        _lash_out(game, target)
    else:
        target.activated = (*target.activated, status)
        text = f"{status.title()} grips {target.name} until the next check."
        game.note("status", text, target)


def _lash_out(game: Game, maniac: Character | Enemy) -> None:
    victim: Combatant
    if isinstance(maniac, Character):
        repertoire = game.repertoire(maniac)
        weapon = repertoire.weapon(None)
        victim = game.dice.pick([each for each in game.party if each.hp])
        name, dice = weapon.name, repertoire.damage_of(weapon)
        elements, piercing = weapon.elements, weapon.piercing
    elif attacks := [(each, each.dice) for each in maniac.form.attacks if each.dice]:
        attack, dice = game.dice.pick(attacks)
        victim = game.dice.pick(game.open_fight().present)
        name, elements, piercing = attack.name, attack.elements, attack.piercing
    else:
        game.note("status", f"{maniac.name} has no attack to turn on its side.", audience=GM)
        return
    whom = "nobody else" if victim is maniac else victim.name
    game.note("status", f"In a Mania, {maniac.name} turns on {whom}.", maniac)
    amount, working = game.dice.total(dice, name)
    strike(game, maniac, victim, Hit(name, amount, working, elements, piercing))
