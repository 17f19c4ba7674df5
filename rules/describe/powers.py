"""Whole descriptions of skills and items."""

from rules.describe.actives import clause
from rules.describe.gear import describe_armor, describe_weapon
from rules.describe.passives import passive
from rules.describe.phrases import sentence, words
from rules.engine.content import ANY_NUMBER, Item, Power, Skill
from rules.engine.effects import Active, Finisher
from rules.engine.terms import OUTCOME_NAMES, OUTCOMES, Outcome, listed

_WHOM = {
    "self": "you",
    "party": "the whole party",
    "enemies": "all enemies",
    "everyone_else": "everyone but you, friend or foe",
}
_PICKED = {
    "enemy": ("one enemy", "enemies"),
    "friend": ("you or a friend", "party members"),
    "fallen": ("a knocked-out character", "knocked-out characters"),
}
_SETTINGS = {"fight": "Only in a fight.", "calm": "Not in a fight."}
_STYLES = {"melee": "Counts as a melee attack.", "shot": "Counts as a shot."}


def describe(power: Power) -> str:
    paid = isinstance(power, Skill) and power.cost > 0
    roll = power.roll and f"roll {power.roll.title()}"
    windup = power.windup if isinstance(power, Skill) else 0
    gather = windup and f"gather it for {windup} turn{'s' if windup > 1 else ''}"
    return words(
        isinstance(power, Skill) and _choice(power),
        sentence(gather, gather and roll and "and then", roll),
        *_actives(power),
        power.style and _STYLES[power.style],
        power.ranged and not power.style and "Works from afar.",
        *(passive(effect, paid=paid) for effect in power.effects),
        isinstance(power, Item) and _goods(power),
        power.note,
        _SETTINGS.get(power.setting),
    )


def cost_of(skill: Skill) -> str:
    """Such as "2 SP per enemy"; empty for a skill that costs nothing."""
    most = max((e.spend_up_to for e in skill.effects if isinstance(e, Finisher)), default=0)
    if most:
        return f"{skill.cost + 1}–{skill.cost + most} SP"
    each = "character" if skill.target in ("friend", "fallen", "party") else "enemy"
    return words(f"{skill.cost} SP", skill.per_target and f"per {each}") if skill.cost else ""


def _choice(skill: Skill) -> str:
    if not skill.choice:
        return ""
    options = listed(skill.choice.options, "or")
    return f"Name your {skill.choice.label.lower()}{options and f': {options}'}."


def _actives(power: Power) -> list[str]:
    """A sentence for each group of outcomes that have the same result."""
    results: dict[tuple[Active, ...], list[Outcome]] = {}
    for outcome in OUTCOMES if power.roll else OUTCOMES[:1]:
        if effects := tuple(each for each in power.actives if outcome in each.on):
            results.setdefault(effects, []).append(outcome)
    sentences = []
    for effects, outcomes in results.items():
        usual = not power.roll or (len(results) == 1 and outcomes == ["success", "minor"])
        label = listed((OUTCOME_NAMES[outcome] for outcome in outcomes), "or")
        sentences.append(sentence(not usual and f"{label}:", _clauses(power, effects)))
    return sentences


def _clauses(power: Power, effects: tuple[Active, ...]) -> str:
    clauses, previous = [], ""
    for effect in effects:
        whom = _target(power) if effect.to == "target" else _WHOM[effect.to]
        clauses.append(clause(effect, "" if whom == previous else whom))
        previous = whom
    return listed(clauses)


def _target(power: Power) -> str:
    if power.target not in _PICKED:
        return _WHOM.get(power.target or "", "")
    one, several = _PICKED[power.target]
    if power.max_targets == ANY_NUMBER:
        return f"any number of {several}"
    return one if power.max_targets == 1 else f"up to {power.max_targets} {several}"


def _goods(item: Item) -> str:
    weapons = [f"{weapon.name} (d{weapon.die})" for weapon in item.weapons]
    return words(
        len(weapons) == 1 and describe_weapon(item.weapons[0]),
        len(weapons) > 1 and f"Your pick of {listed(weapons, 'or')}.",
        item.armor and describe_armor(item.armor),
        item.reusable and item.target and "Reusable.",
    )
