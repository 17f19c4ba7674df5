"""HP, SP, statuses and marks: losing, regaining, knock-out and death."""

from collections.abc import Iterable

from rules.engine import limits
from rules.engine.game import Game
from rules.engine.gear import use_charge
from rules.engine.state import Character, Combatant, Mark
from rules.engine.table import Enemy
from rules.engine.terms import MARK_NAMES, STATUSES, MarkKind, Pool, Standing, Status

_OUTLAST_FIGHTS = frozenset({"epic", "tragic"})


def why_not_able(character: Character) -> str | None:
    """Why a character can do nothing at all."""
    if character.standing != "active":
        return f"{character.name} is {character.standing}."
    return None if character.hp else f"{character.name} is knocked out."


def why_not_afford(character: Character, cost: int, what: str) -> str | None:
    if cost <= character.sp:
        return None
    return f"{what} costs {cost} SP, and {character.name} has {character.sp}."


def spend(game: Game, character: Character, cost: int, what: str) -> None:
    if cost:
        character.sp -= cost
        game.note("spend", f"{character.name} spends {cost} SP on {what}.", character, amount=cost)


def gain_xp(game: Game, character: Character) -> None:
    if character.is_ally or character.xp >= limits.MAX_XP:
        return
    character.xp += 1
    ready = " A level-up is ready." if character.xp % limits.XP_PER_LEVEL == 0 else ""
    game.note("xp", f"{character.name} gains 1 XP.{ready}", character, amount=1)


def hurt(
    game: Game, target: Combatant, amount: int, cause: str = "", working: str = "", gm: str = ""
) -> None:
    """Take HP away. Whatever defends the target has already been counted."""
    if not target.hp:
        return
    target.hp = max(0, target.hp - amount)
    text = f"{target.name} takes {amount} damage{cause and ' from '}{cause}."
    game.note("damage", text, target, working=working, gm_working=gm, amount=amount)
    if not target.hp:
        fall(game, target)


def drain(game: Game, character: Character, amount: int, cause: str = "", work: str = "") -> None:
    lost = min(amount, character.sp)
    character.sp -= lost
    text = f"{character.name} loses {lost} SP{cause and ' to '}{cause}."
    game.note("spend", text, character, working=work, amount=lost)


def restore(
    game: Game, character: Character, pool: Pool, amount: int | None, working: str = ""
) -> None:
    """Give back HP or SP, all of it without an amount. This wakes the knocked out."""
    woke = pool == "hp" and not character.hp
    room = character.max_hp - character.hp if pool == "hp" else character.max_sp - character.sp
    gained = room if amount is None else max(0, min(amount, room))
    if pool == "hp":
        character.hp += gained
    else:
        character.sp += gained
    if woke and gained:
        text = f"{character.name} is back up with {gained} HP."
        game.note("revive", text, character, working=working, amount=gained)
    elif room:
        text = f"{character.name} regains {gained} {pool.upper()}."
        game.note("heal", text, character, working=working, amount=gained)
    else:
        game.note("heal", f"{character.name}’s {pool.upper()} is full.", character, working=working)


def fall(game: Game, target: Combatant) -> None:
    """What happens at 0 HP."""
    target.hp, target.statuses, target.activated = 0, (), ()
    clear_fight_marks(target)
    if isinstance(target, Enemy):
        _defeat(game, target)
    elif isinstance(target, Character):
        target.checks_due = False
        if target.is_ally:
            die(game, target)
            return
        game.note("knockout", f"{target.name} is knocked out!", target)
        watch_for_wipe(game)


def is_wiped_out(game: Game) -> bool:
    heroes = game.heroes
    return bool(heroes) and not any(each.hp for each in heroes)


def watch_for_wipe(game: Game) -> None:
    """Called when someone falls or leaves, so a wipe that the GM waived is not asked again."""
    if is_wiped_out(game) and not game.waiting("wipe"):
        game.tell_gm("wipe", "Everyone is knocked out. By the book, they all die.", None)


def _defeat(game: Game, enemy: Enemy) -> None:
    if not (enemy.boss and enemy.boss.forms):
        game.note("defeat", f"{enemy.name} is defeated!", enemy)
        return
    form, *later = enemy.boss.forms
    game.note("fight", f"{enemy.name} falls, and rises as {form.name}!", enemy)
    enemy.boss = enemy.boss.model_copy(update={"forms": tuple(later)})
    enemy.form, enemy.name, enemy.studied = form, form.name, False
    enemy.hp = enemy.max_hp = form.hp


def die(game: Game, character: Character) -> None:
    game.note("death", f"{character.name} dies.", character)
    step_down(game, character, "dead")


def step_down(game: Game, character: Character, standing: Standing) -> None:
    """Stop being one of the party. One's allies do not stay behind."""
    was_up, character.standing = character.is_up, standing
    for ally in game.allies_of(character):
        if ally.standing == "active":
            ally.standing = "away"
    if was_up and not character.is_ally:
        watch_for_wipe(game)


def inflict(game: Game, target: Combatant, status: Status, working: str = "") -> None:
    if not target.hp or status in target.statuses:
        return
    if isinstance(target, Character):
        for held in game.repertoire(target).guards:
            if held.effect.status == status:
                text = f"{held.power.name} keeps {status.title()} off {target.name}."
                if held.key in target.gear:
                    text += f" Charges left: {use_charge(game, target, held.key)}."
                game.note("cure", text, target)
                return
    target.statuses = tuple(each for each in STATUSES if each == status or each in target.statuses)
    game.note("status", f"{target.name} suffers {status.title()}.", target, working=working)


def cure(game: Game, target: Combatant, statuses: Iterable[Status]) -> None:
    for status in statuses:
        if status in target.statuses:
            target.statuses = tuple(each for each in target.statuses if each != status)
            target.activated = tuple(each for each in target.activated if each != status)
            game.note("cure", f"{target.name} is rid of {status.title()}.", target)
    if isinstance(target, Character) and not target.statuses:
        target.checks_due = False


def mark_label(mark: Mark) -> str:
    if mark.kind in _OUTLAST_FIGHTS:
        return f"{MARK_NAMES[mark.kind]} next {mark.skill.title() if mark.skill else 'roll'}"
    return mark.source if mark.kind == "held" else MARK_NAMES[mark.kind]


def leave_mark(game: Game, target: Combatant, mark: Mark) -> None:
    if mark.kind == "half_wall" and "wall" in target.marks:
        return
    if mark.kind == "wall":
        target.marks.pop("half_wall", None)
    target.marks[mark.key] = mark
    game.note("mark", f"{target.name}: {mark_label(mark)}.", target)


def clear_fight_marks(target: Combatant, *sparing: MarkKind) -> None:
    kept = _OUTLAST_FIGHTS.union(sparing)
    target.marks = {key: each for key, each in target.marks.items() if each.kind in kept}
