"""The form for each thing that a GM can make."""

from rules.describe import BOSS_NAMES
from rules.engine import content
from rules.models import Kind
from sheets.forms.homebrew.controls import Ask, Layout
from sheets.forms.homebrew.effects import DICE, EFFECTS, PIERCING, STYLES

_NOTE = Ask("Description", "Flavour, or whatever you will judge yourself.")
_PRICE = "Price in bux"

# fmt: off
_HOLD = Layout("hold", "Hold", content.Hold, {
    "name": Ask("The target is", "Such as Trapped or Webbed."),
    "damage": Ask("Damage each turn", DICE),
    "movement": Ask("Movement penalty", "From −10 to 0."),
}, start={"name": "Trapped"})
_ATTACK = Layout("attack", "Attack", content.MonsterAttack, {
    "name": "Name", "dice": Ask("Damage", f"{DICE} Blank for none."),
    "targets": Ask("Targets", "99 is the whole party."),
    "elements": "Elements", "statuses": "Inflicts",
}, {
    "random_element": Ask("Random element", "One of those ticked, or of all eight."),
    "piercing": PIERCING, "ranged": "Ranged",
    "reflect": Ask("Mirror", "The next hit on it comes back at the attacker."),
    "note": Ask("Note for the GM", "Shown when the attack is used."),
    "hold": Ask("Latches on or traps", rows=(_HOLD,)),
}, {"dice": "d6"})
_FIGURES: dict[str, Ask | str] = {
    "name": "Name", "hp": "HP", "armor": "Armor", "types": "Types",
    "elements": Ask("Protected by", "Takes less from these, and more from their opposites."),
    "attacks": Ask("Attacks", rows=(_ATTACK,)),
}
_DETAILS: dict[str, Ask | str] = {
    "immune": Ask("Immune to", "No damage at all."), "weak": "Weak to",
    "habitats": Ask("Habitats", "With commas between: Cave, Swamp."), "note": _NOTE,
}
_FORM = Layout("form", "Form", content.Form, _FIGURES, _DETAILS, {"hp": 20})
_BOSS = Layout("boss", "Boss", content.Boss, {
    "kind": Ask("Kind of boss", names=BOSS_NAMES),
    "mechanism": Ask("Shielded by", "It takes no damage until this is disabled."),
    "plan": Ask("Its plan", "What happens when the countdown ends."),
    "countdown": Ask("Countdown in rounds", "0 for none."),
    "forms": Ask("Later forms", "Each follows when the one before it falls.", rows=(_FORM,)),
})
MONSTER = Layout("monster", "Monster", content.Monster, {
    **_FIGURES, "boss": Ask("Boss", "A shield, a countdown or further forms.", rows=(_BOSS,)),
}, _DETAILS, {"hp": 10})

_USE: dict[str, Ask | str] = {
    "target": Ask("Used on", names={
        None: "Whatever suits its effects", "none": "Nobody in particular", "self": "The user",
        "friend": "The user or a friend", "fallen": "Someone knocked out",
        "party": "The whole party", "enemy": "An enemy", "enemies": "All enemies",
    }),
    "roll": Ask("Roll", names={None: "No roll"}),
    "effects": Ask("Effects", rows=EFFECTS),
    "note": _NOTE,
}
_REACH: dict[str, Ask | str] = {
    "max_targets": Ask("Targets", "99 is any number."),
    "setting": Ask("Works", names={
        "any": "At any time", "fight": "Only in a fight", "calm": "Not in a fight",
    }),
    "style": Ask("Counts as", "Skills for such attacks apply.", {**STYLES, None: "Neither"}),
    "ranged": "Works from afar",
}
_CHOICE = Layout("choice", "Choice", content.Choice, {
    "label": Ask("What is chosen", "Such as Master or Region."),
    "options": Ask("Options", "With commas between. Blank for any answer."),
})
_SKILL_EXTRAS: dict[str, Ask | str] = {
    **_REACH,
    "per_target": "The cost is for each target",
    "windup": Ask("Turns to gather it", "It is released on the turn after."),
    "choice": Ask("Its holder names something", rows=(_CHOICE,)),
}
SKILL = Layout("skill", "Custom skill", content.Skill, {
    "name": "Name", "cost": "SP cost", **_USE,
}, _SKILL_EXTRAS)
CLASS_SKILL = Layout("class-skill", "Skill", content.Skill, {
    "name": "Name",
    "requires": Ask("Connects to", widget="parent"),
    "mastery": Ask("The mastery", "Needs every other skill."),
    "cost": "SP cost", **_USE,
}, _SKILL_EXTRAS)

_ARMS: dict[str, Ask | str] = {
    "name": "Name", "kind": Ask("Kind", "Decides which classes are proficient."),
    "die": "Damage die", "bonus": "Extra damage", "hands": "Hands", "price": _PRICE,
    "ranged": Ask("Ranged", "Guns and bows always are."), "piercing": PIERCING,
    "elements": "Elements", "statuses": "Inflicts", "note": _NOTE,
}
WEAPON = Layout("arms", "Weapon", content.Weapon, _ARMS, start={
    "kind": "sword", "die": 8, "price": 8,
})
ARMOR = Layout("armor", "Armor", content.Armor, {
    "name": "Name", "rating": "Armor rating", "price": _PRICE, "elements": "Protects against",
    "note": _NOTE,
}, start={"rating": 1, "price": 5})
ITEM = Layout("item", "Item", content.Item, {
    "name": "Name", "price": _PRICE, "category": "Shelf in the shop", **_USE,
}, {
    **_REACH, "reusable": "Is not used up",
    "weapons": Ask("The buyer picks one of these weapons", rows=(WEAPON,)),
    "armor": Ask("The buyer gets this armor", rows=(ARMOR,)),
})
CLASS = Layout("class", "Class", content.CharacterClass, {
    "name": "Name", "hue": Ask("Colour of the crystal", widget="hue"),
    "note": Ask("Description", "A line for players who are choosing."),
    "skills": Ask("Skills", "The first is the starting skill.", rows=(CLASS_SKILL,)),
    "weapons": "Proficient with",
    "starting_weapon": Ask("Starting weapon", rows=(WEAPON,)),
    "prerequisites": Ask(
        "Classes to master first", "Tick none for a basic class.", widget="classes"
    ),
}, start={"skills": [CLASS_SKILL.blank]})
# fmt: on

SHELVES: dict[str, Kind] = {
    MONSTER.key: "monsters",
    ITEM.key: "items",
    WEAPON.key: "items",
    ARMOR.key: "items",
    SKILL.key: "custom_skills",
    CLASS.key: "classes",
}
"""The layouts that stand alone, and where what they make is kept."""
LAYOUTS = MONSTER.within() | ITEM.within() | SKILL.within() | CLASS.within()
