from rules.describe.phrases import dice, sentence, words
from rules.engine.limits import BLOODLUST_HP
from rules.engine.state import Mark
from rules.engine.terms import MARK_NAMES, BasicSkill, MarkKind, listed, signed

_MEANINGS: dict[MarkKind, str] = {
    "epic": "the next {skill}roll is Epic",
    "tragic": "the next {skill}roll is Tragic",
    "wall": "the next attack taken does no damage",
    "half_wall": "the next attack taken does half damage",
    "reflect": "the next attacker takes as much damage as it deals",
    "setup": "the next Shoot roll is a sure Success",
    "airborne": "high in the air until the next skill roll",
    "hidden": "unseen until the next attack",
    "possessed": "every d20 roll is Epic and costs 1 HP, until the demon is dismissed",
    "bloodlust": f"melee attacks only, each hit restoring {BLOODLUST_HP} HP, until the fight ends",
    "windup": "busy gathering a skill",
    "held": "caught until the GM ends it",
}


def meaning(kind: MarkKind, skill: BasicSkill | None = None) -> str:
    return _MEANINGS[kind].format(skill=f"{skill.title()} " if skill else "")


def hold_costs(hurts: str | None, movement: int) -> str:
    costs = [
        hurts and f"{dice(hurts)} damage each turn",
        movement and f"{signed(movement)} to Movement",
    ]
    return listed(str(cost) for cost in costs if cost)


def mark_name(mark: Mark) -> str:
    if mark.kind in ("held", "windup"):
        return mark.source or MARK_NAMES[mark.kind]
    return words(MARK_NAMES[mark.kind], mark.skill and mark.skill.title())


def describe_mark(mark: Mark) -> str:
    text = sentence(meaning(mark.kind, mark.skill))
    if mark.kind == "held":
        return words(text, sentence(hold_costs(mark.damage, mark.amount)))
    if mark.kind == "windup":
        return words(text, f"Turns to go: {mark.amount}." if mark.amount else "It is ready.")
    return text
