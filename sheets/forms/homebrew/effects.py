"""The form for each kind of effect."""

from rules.engine import effects
from rules.engine.terms import MARK_NAMES, OUTCOME_NAMES
from sheets.forms.homebrew.controls import Ask, Layout

DICE = "Such as d8 or 2d6+1."
STYLES = {None: "Any attack", "melee": "Melee attack", "shot": "Shot"}
UNTIL = {"fight": "The fight ends", "rest": "The next rest"}
PIERCING = Ask("Piercing", "Ignores armor.")

_CHANCE = Layout(
    "chance",
    "Chance",
    effects.Chance,
    {"die": "Roll", "low": "Lowest face that counts", "high": "Highest face that counts"},
    start={"die": 6, "low": 1, "high": 1},
)
_WHEN = {
    "on": Ask("Happens on", "Without a roll, it counts as a Success.", OUTCOME_NAMES),
    "to": Ask(
        "Happens to",
        names={"target": "The target", "self": "The user", "party": "The whole party"},
    ),
}
_NEEDS = Ask("Only while", names={**MARK_NAMES, None: "Always"})


def _chance(label: str) -> Ask:
    return Ask(label, rows=(_CHANCE,))


# fmt: off
EFFECTS = (
    Layout("damage", "Damage", effects.Damage, {
        "dice": Ask("Dice", DICE), "piercing": PIERCING, "elements": "Elements",
    }, {**_WHEN, "split": Ask("Shared out", "The player splits one total among the targets.")},
        {"dice": "d6"}),
    Layout("restore", "Healing", effects.Restore, {
        "pool": Ask("Restores", names={"hp": "HP", "sp": "SP", "either": "HP or SP, as chosen"}),
        "amount": Ask("Amount", "A number or dice. Blank restores all."),
        "revives": Ask("Revives", "For someone knocked out."),
    }, _WHEN, {"amount": "d6"}),
    Layout("status", "Status", effects.Inflict, {"statuses": "Inflicts"}, {
        **_WHEN,
        "table": Ask("Pick one with", "Each face is a status, in order.", {None: "No die"}),
        "chance": _chance("Lands only by chance"),
    }),
    Layout("cure", "Cure", effects.Cure, {
        "statuses": Ask("Removes", "Tick none for every status."),
        "only_one": Ask("Just one", "The player chooses which."),
    }, _WHEN),
    Layout("mark", "Lasting effect", effects.Lasting, {
        "mark": Ask("Gives", names={**MARK_NAMES, "windup": ""}),
        "skill": Ask("For the next roll of", "With Epic or Tragic.", {None: "Any skill"}),
    }, _WHEN),
    Layout("weapon", "Conjured weapon", effects.GrantWeapon, {
        "name": "Name", "weapon": "Kind", "die": "Damage die",
        "until": Ask("Lasts until", names=UNTIL), "ranged": "Ranged", "statuses": "Inflicts",
    }, _WHEN, {"weapon": "sword", "die": 8}),
    Layout("summon", "Summoned ally", effects.Summon, {
        "name": "Name", "hp": "HP", "die": "Damage die",
    }, _WHEN, {"hp": 4, "die": 6}),
    Layout("modifier", "Roll modifier", effects.Modifier, {
        "edge": Ask("Makes the roll", names={None: "Neither Epic nor Tragic"}), "bonus": "Bonus",
        "story": Ask("When", "Such as “in a forest”. The player switches it on."),
        "skills": Ask("Skills", "Tick none for every skill."),
    }, {
        "against": Ask("Against", names={None: "Anyone"}),
        "purpose": Ask("Only for", names={
            None: "Any roll", "attack": "Attacks", "hide": "Hiding", "revive": "Revive Rolls",
        }),
        "needs": _NEEDS,
    }, {"edge": "epic"}),
    Layout("substitute", "Skill swap", effects.Substitute, {
        "use": "Roll", "instead_of": "In place of",
    }, start={"use": "brawn", "instead_of": "melee"}),
    Layout("rider", "Better attack", effects.Rider, {
        "style": Ask("Changes", names=STYLES), "extra": Ask("Extra damage", DICE),
        "piercing": PIERCING, "elements": "Elements", "statuses": "Inflicts",
    }, {
        "weapon": Ask("Only with", names={None: "Any weapon"}), "needs": _NEEDS,
        "dice": Ask("In place of the weapon’s die", DICE),
        "targets": Ask("Targets", "99 is any number."),
        "throw": Ask("Thrown with", names={None: "Not thrown"}),
        "replaces": Ask("Replaces", "The name of a weaker skill.", widget="slug"),
        "best_of_two": "Best of two damage rolls", "doubles": "Double damage",
        "rob": _chance("Steals an item"),
    }),
    Layout("finisher", "Finishing blow", effects.Finisher, {
        "style": Ask("After a hit with", names=STYLES),
        "spend_up_to": Ask("SP turned into damage, at most", "Leave 0 for a chance to kill."),
        "kill": _chance("Kills outright"),
    }),
    Layout("reaction", "Reaction", effects.Reaction, {
        "after": Ask("Answers a counterattack after", names={**STYLES, None: "Any action"}),
        "block": Ask("Blocks by rolling", names={None: "Nothing: it dodges"}),
        "dodge": _chance("Dodges"),
    }),
    Layout("guard", "Status guard", effects.Guard, {"status": "Stops", "charges": "Times"}),
)
# fmt: on
