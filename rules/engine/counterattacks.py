"""The enemy's half of an exchange: a counterattack is drawn, declared, reacted to, and lands."""

from collections.abc import Sequence

from rules.engine.content import MonsterAttack
from rules.engine.damage import Hit, strike
from rules.engine.effects import Chance, Reaction
from rules.engine.facts import GM
from rules.engine.game import Game
from rules.engine.health import inflict, leave_mark, spend
from rules.engine.repertoire import Held
from rules.engine.rolls import plan_roll, roll_d20
from rules.engine.state import Character, Mark
from rules.engine.table import Blow, Enemy, Prompt
from rules.engine.terms import ELEMENTS, Outcome, Style, listed
from rules.engine.turns import unattended


def lucky(game: Game, chance: Chance, why: str) -> tuple[bool, str]:
    """Whether a chance comes up, and its working."""
    face = game.dice.roll(chance.die, why)
    return chance.low <= face <= chance.high, f"d{chance.die} {face}, needing {chance.faces}"


def able_to_answer(game: Game, keys: Sequence[str]) -> list[Enemy]:
    """Of these enemies or, given none, of all: those that can attack."""
    return [
        enemy
        for enemy in (game.fight.present if game.fight else ())
        if enemy.form.attacks and (not keys or enemy.id in keys)
    ]


def provoke(game: Game, character: Character, targets: Sequence[str], style: Style | None) -> None:
    enemies = able_to_answer(game, targets)
    if not enemies or not character.is_up:
        return
    if game.rules.automatic_counterattacks:
        enemy = game.dice.pick(enemies)
        with unattended(game):
            counterattack(game, enemy, game.dice.pick(enemy.form.attacks), [character], style)
        return
    text = f"{character.name} is open to a counterattack."
    game.note("counterattack", text, character)
    subjects = tuple(enemy.id for enemy in enemies)
    game.prompt("counterattack", text, character, subjects=subjects, style=style)


def counterattack(
    game: Game, enemy: Enemy, attack: MonsterAttack, aimed_at: list[Character], style: Style | None
) -> None:
    """The first character aimed at provoked it, and may react."""
    provoker = aimed_at[0]
    blow = declare(game, enemy, attack, aimed_at, "counterattacks")
    if blow and reactions(game, provoker, style):
        text = f"{enemy.name} counterattacks with {attack.name}."
        game.prompt("reaction", text, provoker, subjects=(enemy.id,), style=style, blow=blow)
    elif blow:
        land(game, blow)


def declare(
    game: Game, enemy: Enemy, attack: MonsterAttack, aimed_at: list[Character], verb: str
) -> Blow | None:
    """Roll an enemy's attack. Targets that nobody chose are drawn at random."""
    if attack.note:
        game.note("ruling", f"{attack.name}: {attack.note}", enemy, audience=GM)
    if attack.reflect:
        leave_mark(game, enemy, Mark(kind="reflect", source=attack.name))
        if not (attack.dice or attack.statuses or attack.hold):
            return None
    targets = aimed_at[: attack.targets]
    others = [each for each in game.party if each.hp and all(each is not t for t in targets)]
    while others and len(targets) < attack.targets:
        targets.append(others.pop(game.dice.pick(range(len(others)))))
    names = listed([each.name for each in targets])
    game.note("counterattack", f"{enemy.name} {verb} {names} with {attack.name}.", targets[0])
    if "blind" in enemy.activated:
        game.note("counterattack", f"{enemy.name} is Blind and misses.", enemy)
        return None
    amount, working = game.dice.total(attack.dice, attack.name) if attack.dice else (0, "")
    if attack.dice and "numb" in enemy.activated:
        amount, working = min((amount, working), game.dice.total(attack.dice, attack.name))
        working += " (Numb: the worse of two)"
    elements = attack.elements
    if attack.random_element:
        elements = (game.dice.pick(elements or ELEMENTS),)
    elif not elements and game.rules.enemy_own_element:
        elements = enemy.form.elements
    return Blow(
        enemy=enemy.id,
        attack=attack,
        targets=tuple([each.id for each in targets]),
        amount=amount,
        working=working,
        elements=elements,
    )


def land(game: Game, blow: Blow, spared: str = "", softened: str = "") -> None:
    """`spared` and `softened` name a character who blocked all of it, or 1 of it."""
    attack, attacker = blow.attack, game.open_fight().enemies.get(blow.enemy)
    hit = Hit(attack.name, blow.amount, blow.working, blow.elements, attack.piercing)
    for key in blow.targets:
        target = game.characters.get(key)
        if target is None or key == spared or not target.is_up:
            continue
        if attack.dice:
            strike(game, attacker, target, hit, blocked=int(key == softened))
        for status in attack.statuses:
            inflict(game, target, status)
        if (hold := attack.hold) and target.hp:
            held = Mark(kind="held", source=hold.name, damage=hold.damage, amount=hold.movement)
            leave_mark(game, target, held)


def reactions(game: Game, character: Character, style: Style | None) -> list[Held[Reaction]]:
    """Those that fit the provoking action and can be paid for."""
    return [
        held
        for held in game.repertoire(character).reactions
        if character.is_up and held.cost <= character.sp and held.effect.after in (None, style)
    ]


def react(
    game: Game, character: Character, prompt: Prompt | None, held: Held[Reaction] | None
) -> None:
    """Without a prompt the enemy is on paper, and the result is only reported."""
    blow = game.answer(prompt).blow if prompt else None
    attack = blow.attack.name if blow else "the attack"
    outcome: Outcome = "fail"
    if held:
        name = held.power.name
        spend(game, character, held.cost, name)
        if held.effect.dodge:
            dodged, working = lucky(game, held.effect.dodge, name)
            text = f"{name} works: {attack} misses!" if dodged else f"{name} does not work."
            game.note("dice", text, character, working=working)
            if dodged:
                return
        elif held.effect.block:
            plan = plan_roll(game, character, held.effect.block)
            outcome = roll_d20(game, character, plan, f"for {name}").outcome
            if outcome != "fail":
                share = "all" if outcome == "success" else "1 damage"
                game.note("dice", f"{name} stops {share} of {attack}.", character)
    if blow:
        spared = character.id if outcome == "success" else ""
        land(game, blow, spared, character.id if outcome == "minor" else "")
