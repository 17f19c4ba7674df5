"""One sentence for each effect that waits for a roll, an attack or a counterattack."""

from rules.describe.phrases import damage, dice, names, odds, sentence, words
from rules.engine.content import ANY_NUMBER
from rules.engine.effects import Effect, Finisher, Guard, Modifier, Reaction, Rider, Substitute
from rules.engine.terms import MARK_NAMES, listed, signed

_STYLES = {"melee": "melee attack", "shot": "shot", None: "attack"}


def passive(effect: Effect, *, paid: bool) -> str:
    """A paid effect is bought for one roll or attack; a free one applies to them all."""
    match effect:
        case Modifier():
            return _modifier(effect, paid)
        case Rider():
            return _rider(effect, paid)
        case Substitute():
            return f"You may roll {effect.use.title()} in place of {effect.instead_of.title()}."
        case Finisher(kill=kill):
            result = (
                f"the enemy dies {odds(kill)}"
                if kill
                else f"spend up to {effect.spend_up_to} SP for that much more damage"
            )
            return f"After your {_STYLES[effect.style]} hits, {result}."
        case Reaction():
            return _reaction(effect)
        case Guard(charges=charges):
            times = {1: "once", 2: "twice"}.get(charges, f"{charges} times")
            return f"While carried, it stops {effect.status.title()} {times}."
    return ""


def _modifier(effect: Modifier, paid: bool) -> str:
    kind = {"attack": "attack", "revive": "Revive"}.get(effect.purpose or "")
    rolls = words(
        "one" if paid else not (effect.skills or kind) and "all",
        names(effect.skills, "or" if paid else "and"),
        kind,
        "roll" if paid else "rolls",
    )
    changes = [
        effect.edge and f"{'is' if paid else 'are'} {effect.edge.title()}",
        effect.bonus and f"{'gets' if paid else 'get'} {signed(effect.bonus)}",
    ]
    return sentence(
        rolls,
        effect.purpose == "hide" and "to hide",
        listed(str(change) for change in changes if change),
        effect.against and f"against {effect.against.title()} enemies",
        effect.needs and f"while {MARK_NAMES[effect.needs]}",
        effect.story and not effect.story.startswith("in ") and "when",
        effect.story,
    )


def _rider(effect: Rider, paid: bool) -> str:
    weapon = effect.weapon if effect.weapon != "other" else None
    attack = words("one" if paid or effect.throw else "each", weapon, _STYLES[effect.style])
    many = "any number of" if effect.targets == ANY_NUMBER else f"up to {effect.targets}"
    changes = [
        effect.throw and f"can be thrown with a {effect.throw.title()} roll; the weapon returns",
        effect.dice and f"rolls {dice(effect.dice)} in place of the weapon’s die",
        effect.best_of_two and "rolls its damage twice and keeps the higher",
        effect.extra and f"adds {damage(effect.extra, effect.elements)}",
        effect.elements and not effect.extra and f"counts as {names(effect.elements)}",
        effect.doubles and "deals double damage",
        effect.piercing and "ignores armor",
        effect.statuses and f"inflicts {names(effect.statuses)}",
        effect.targets > 1 and f"hits {many} enemies",
        effect.rob and f"steals an item {odds(effect.rob)}",
    ]
    return words(
        sentence(
            effect.needs and f"while you are {MARK_NAMES[effect.needs]},",
            attack,
            listed(str(change) for change in changes if change) or "is unchanged",
        ),
        effect.replaces and f"It replaces {effect.replaces.replace('-', ' ').title()}.",
    )


def _reaction(effect: Reaction) -> str:
    when = words("A counterattack", effect.after and f"after your {_STYLES[effect.after]}")
    if effect.dodge:
        return f"{when} misses {odds(effect.dodge)}."
    return (
        f"{when} meets your {str(effect.block).title()} roll: "
        "a Success stops it, and a Minor Success takes 1 off its damage."
    )
