"""The rules in brief, for the compendium and for print. Figures come from the engine."""

from typing import NamedTuple

from rules.engine import limits
from rules.engine.terms import (
    DRAINS,
    OPPOSITE,
    RESISTED_BY,
    SKILL_AGAINST,
    BasicSkill,
    Element,
    EnemyType,
    Stat,
    Status,
    listed,
)

STAT_TEXTS: dict[Stat, str] = {
    "grace": f"Poise and precision. Starting SP is Grace + {limits.STARTING_POOL_BONUS}.",
    "intellect": "Learning, logic and a way with machines.",
    "might": f"Muscle and stamina. Starting HP is Might + {limits.STARTING_POOL_BONUS}.",
    "spirit": "Nerve, instinct and magic.",
}
SKILL_TEXTS: dict[BasicSkill, str] = {
    "diplomacy": "Persuade, haggle, bluff, see through a bluff or win an ally.",
    "movement": "Run, climb, hide and dodge. It also sets the turn order.",
    "shoot": "Hit something far away, with a gun, a bow or a good throw.",
    "deduction": "Solve a riddle, read the clues or spot a weak point.",
    "knowledge": "Remember what you have learned of places, people and the past.",
    "tinker": "Build, mend, drive or hack a machine.",
    "brawn": "Heave, bend or smash something by force.",
    "melee": "Fight at arm’s length, armed or not.",
    "resilience": "Take a hard knock, or shake off a status of the body.",
    "willpower": "Shake off a status of the mind, or get up after a knock-out.",
    "aura": "Work magic, or calm a beast.",
    "sense": "Notice an ambush, a hoard or a hidden door.",
}
STATUS_EFFECTS: dict[Status, str] = {
    "blind": "attacks that need sight miss, and so do Sense rolls outside a fight",
    "mania": "you attack someone in the party at random, perhaps yourself",
    "numb": "every skill roll is Tragic",
    **{status: f"you lose {amount} {pool.upper()}" for status, (pool, amount) in DRAINS.items()},
}
STATUS_TEXTS: dict[Status, str] = {
    status: f"Checked with {RESISTED_BY[status].title()}. On a Fail, {effect}."
    for status, effect in sorted(STATUS_EFFECTS.items())
}
ELEMENT_TEXTS: dict[Element, str] = {
    element: (
        f"Deals {limits.OPPOSING_ELEMENT} more to a target protected by {opposite.title()}, "
        f"and {-limits.SAME_ELEMENT} less to one protected by {element.title()}."
    )
    for element, opposite in OPPOSITE.items()
}
_TYPES: dict[EnemyType, str] = {
    "human": "People, who may listen to reason.",
    "robotic": "Machines, which can be tampered with.",
    "animal": "Beasts, which can be soothed.",
    "undead": "The dead that will not lie still.",
    "reptilian": "Snakes, lizards and dragons.",
    "insect": "Things that crawl and sting.",
    "monster": "Creatures that nature never intended.",
    "mob": "A swarm or flock that fights as one.",
}
TYPE_TEXTS: dict[EnemyType, str] = {
    kind: f"{text} Try {SKILL_AGAINST[kind].title()}." if kind in SKILL_AGAINST else text
    for kind, text in _TYPES.items()
}


class Topic(NamedTuple):
    slug: str
    title: str
    points: dict[str, str]
    """Each rule by its name."""


# fmt: off
RULES: tuple[Topic, ...] = (
    Topic("rolls", "Rolls", {
        "Skill roll": "Roll a d20 and add the skill. Any SP is spent whatever comes up.",
        "Success": f"A total of {limits.SUCCESS_FROM} or more. It works.",
        "Minor Success": f"A total of {limits.MINOR_SUCCESS_FROM} to {limits.SUCCESS_FROM - 1}. "
            "It works in part, or at a price.",
        "Fail": f"A total under {limits.MINOR_SUCCESS_FROM}. It does not work, and you gain 1 XP.",
        "Breakthrough": "The die shows 20: a Success, with a reward from the GM.",
        "Catastrophe": "The die shows 1: a Fail, with trouble from the GM.",
        "Epic": "Keep the higher of two d20s.",
        "Tragic": "Keep the lower of two d20s. With Epic as well, roll just one.",
        "Assist": "Roll before a friend does. Your Success makes their roll Epic, and your Fail "
            "makes it Tragic. In a fight it costs your next turn.",
    }),
    Topic("fights", "Fights", {
        "Turn order": "Everyone rolls Movement, and the highest goes first. Allies follow the "
            "players, and the GM goes last.",
        "Motion action": "Once a turn: close in, step back, handle an object or use a consumable.",
        "Combat action": "Once a turn: attack, throw a grenade or use any skill.",
        "Counterattack": "Enemies have no turns. One strikes back whenever a combat action falls "
            "short of a Success.",
    }),
    Topic("damage", "Damage", {
        "Damage": "Roll the dice, double them if a skill says so, apply elements, then take off "
            "armor.",
        "Armor": f"Comes off each hit. A piece gives up to {limits.MAX_PIECE_ARMOR}, and all that "
            f"you wear counts for at most {limits.MAX_WORN_ARMOR}.",
        "Piercing": "Armor does not count against it.",
        "Elements": f"{-limits.SAME_ELEMENT} less against the same element, and "
            f"{limits.OPPOSING_ELEMENT} more against its opposite.",
        "Unspecialized": "A weapon that none of your active classes uses rolls only a "
            f"d{limits.UNSPECIALIZED_DIE}.",
    }),
    Topic("statuses", "Status checks", {
        "Status check": "Roll for each status as your turn starts, and on entering a new area. "
            "A Success ends it, a Minor Success holds it off, and on a Fail it takes effect.",
    }),
    Topic("knock-out", "Knock-out", {
        "Knocked out": "At 0 HP you fall and lose your statuses. Ordinary healing cannot reach "
            "you. Allies and enemies die instead.",
        "Revive Roll": "Roll Willpower on your turn. A Success brings you back with d8+1 HP. So "
            "does a Minor Success, but you lose a skill point, a class skill or a custom skill. "
            "A Fail costs 1 SP.",
        "Death": "You die if a failed Revive Roll leaves you at 0 SP, or if the whole party is "
            "down at once.",
    }),
    Topic("rest", "Rest", {
        "Rest": "The party can rest where this area and all those beside it are safe.",
        "Lodging": "A real bed restores all HP and SP, and ends every status.",
        "Field rest": "Camping ends one status, and gives back half your max HP and SP (round up).",
    }),
    Topic("growth", "Growing", {
        "XP": "Each Fail earns 1.",
        "Level": f"Outside a fight, {limits.XP_PER_LEVEL} XP buy one of: d4 more HP, d4 more SP, "
            "a skill point, a class skill, a stat point moved, or a new Class Crystal.",
        "Class Crystal": "Teaches a class along its tree. Master those that you hold before you "
            f"take another. Up to {limits.MAX_ACTIVE_CRYSTALS} are active at once.",
        "Mastery": "The last skill of a class, open once you know all the others.",
        "Limits": f"Stats run from {limits.MIN_STAT} to {limits.MAX_STAT}, and skills from "
            f"−{-limits.MIN_SKILL} to {limits.MAX_SKILL}. A stat’s three skills total no more "
            f"than the stat. HP and SP stop at {limits.MAX_POOL}.",
    }),
    Topic("allies", "Allies", {
        "Ally": "Played by whoever recruited it. It rolls its stats in place of skills, and earns "
            "no XP.",
        "Keeping an ally": "Roll Diplomacy when a scenario ends. It stays on a Success, leaves "
            "for now on a Minor Success, and leaves for good on a Fail.",
    }),
    Topic("gm", "For the GM", {
        "Enemy power": "Add each enemy’s HP, armor and the sides of its largest attack die.",
        "Party power": "Add each member’s HP, SP and the sides of their largest attack die. A "
            f"fight is balanced when the two powers are within {limits.BALANCED_WITHIN}.",
        "Bosses": "A Big Bad has twice the party’s power. A Shielded Brain is safe until its "
            "mechanism is off. A Mastermind is frail, but its plan is under way. A Transformer "
            "comes back in new forms.",
        "Weapon prices": "As many bux as the die has sides, plus "
            + listed([
                *(f"{bux} for +{bonus} damage"
                  for bonus, bux in limits.WEAPON_BONUS_PRICES.items() if bonus),
                f"{limits.WEAPON_ELEMENT_PRICE} for an element",
                f"{limits.WEAPON_STATUS_PRICE} for a status",
            ]) + ".",
    }),
)
# fmt: on
