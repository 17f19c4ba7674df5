from rules.describe.marks import hold_costs, meaning
from rules.describe.phrases import damage, names, sentence, words
from rules.engine.content import ANY_NUMBER, Boss, Hold, MonsterAttack
from rules.engine.terms import listed

BOSS_NAMES = {
    "big_bad": "Big Bad",
    "shielded": "Shielded Brain",
    "mastermind": "Mastermind",
    "transformer": "Transformer",
}


def describe_attack(attack: MonsterAttack) -> str:
    reach = {1: "", ANY_NUMBER: "the whole party"}.get(attack.targets, f"{attack.targets} targets")
    inflicts = attack.statuses and f"inflicts {names(attack.statuses)}"
    if attack.dice:
        harm = words(
            _damage(attack, attack.dice),
            reach and f"to {reach}",
            attack.ranged and "from afar",
        )
        lead = words(harm + (", ignoring armor." if attack.piercing else "."), sentence(inflicts))
    else:
        lead = sentence(inflicts, inflicts and reach and f"on {reach}")
    return words(
        lead,
        attack.hold and _hold(attack.hold),
        attack.reflect and sentence("gains Reflect:", meaning("reflect")),
        attack.note,
    )


def _damage(attack: MonsterAttack, amount: str) -> str:
    if not attack.random_element:
        return damage(amount, attack.elements)
    among = attack.elements and f"({names(attack.elements, 'or')})"
    return words(damage(amount), "of a random element", among)


def _hold(hold: Hold) -> str:
    costs = hold_costs(hold.damage, hold.movement)
    return f"The target is {hold.name} until it breaks free{costs and f': {costs}'}."


def describe_boss(boss: Boss) -> str:
    return words(
        f"{BOSS_NAMES[boss.kind]}.",
        boss.mechanism and f"Takes no damage until this is disabled: {boss.mechanism}.",
        boss.plan and f"Its plan: {boss.plan}.",
        boss.countdown and f"Rounds until the plan succeeds: {boss.countdown}.",
        boss.forms
        and f"When it falls it becomes {listed((f.name for f in boss.forms), 'and then')}.",
    )
