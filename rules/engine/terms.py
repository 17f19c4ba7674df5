"""The game's vocabulary."""

from collections.abc import Iterable
from typing import Literal, get_args

Stat = Literal["grace", "intellect", "might", "spirit"]
BasicSkill = Literal[
    "diplomacy", "movement", "shoot",
    "deduction", "knowledge", "tinker",
    "brawn", "melee", "resilience",
    "willpower", "aura", "sense",
]  # fmt: skip
Status = Literal["bleed", "blind", "burn", "mania", "numb", "poison", "scared"]
Element = Literal["earth", "air", "fire", "ice", "water", "lightning", "holy", "dark"]
EnemyType = Literal["human", "robotic", "animal", "undead", "reptilian", "insect", "monster", "mob"]
WeaponKind = Literal[
    "unarmed", "gloves", "makeshift", "knife", "dagger", "axe", "sword", "flail", "machete",
    "staff", "spear", "lance", "polearm", "hammer", "gun", "crossbow", "bow", "other",
]  # fmt: skip
Die = Literal[4, 6, 8, 10, 12, 20]
Outcome = Literal["success", "minor", "fail"]
Edge = Literal["epic", "tragic"]
Pool = Literal["hp", "sp"]
Style = Literal["melee", "shot"]
Standing = Literal["active", "away", "gone", "retired", "dead"]
MarkKind = Literal[
    "epic", "tragic", "wall", "half_wall", "reflect", "setup", "airborne", "hidden",
    "possessed", "bloodlust", "windup", "held",
]  # fmt: skip

STATS: tuple[Stat, ...] = get_args(Stat)
BASIC_SKILLS: tuple[BasicSkill, ...] = get_args(BasicSkill)
STATUSES: tuple[Status, ...] = get_args(Status)
ELEMENTS: tuple[Element, ...] = get_args(Element)
ENEMY_TYPES: tuple[EnemyType, ...] = get_args(EnemyType)
WEAPON_KINDS: tuple[WeaponKind, ...] = get_args(WeaponKind)
DICE: tuple[Die, ...] = get_args(Die)
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

SKILLS_OF: dict[Stat, tuple[BasicSkill, ...]] = {
    stat: BASIC_SKILLS[3 * row : 3 * row + 3] for row, stat in enumerate(STATS)
}
STAT_OF: dict[BasicSkill, Stat] = {
    skill: stat for stat, skills in SKILLS_OF.items() for skill in skills
}
OPPOSITE: dict[Element, Element] = {
    "earth": "air", "air": "earth", "fire": "ice", "ice": "fire",
    "water": "lightning", "lightning": "water", "holy": "dark", "dark": "holy",
}  # fmt: skip
RESISTED_BY: dict[Status, BasicSkill] = {
    "bleed": "resilience", "blind": "resilience", "burn": "resilience", "poison": "resilience",
    "mania": "willpower", "numb": "willpower", "scared": "willpower",
}  # fmt: skip
DRAINS: dict[Status, tuple[Pool, str]] = {
    "bleed": ("hp", "1"),
    "poison": ("hp", "d4"),
    "burn": ("sp", "1"),
    "scared": ("sp", "d4"),
}
SKILL_AGAINST: dict[EnemyType, BasicSkill] = {
    "human": "diplomacy",
    "robotic": "tinker",
    "animal": "aura",
}
FIGURE_NAMES = {
    "hp": "HP", "max_hp": "Max HP", "sp": "SP", "max_sp": "Max SP",
    "level": "Level", "xp": "XP", "bux": "Bux",
}  # fmt: skip
OUTCOME_NAMES: dict[Outcome, str] = {"success": "Success", "minor": "Minor Success", "fail": "Fail"}
MARK_NAMES: dict[MarkKind, str] = {
    "epic": "Epic",
    "tragic": "Tragic",
    "wall": "Wall",
    "half_wall": "Half Wall",
    "reflect": "Reflect",
    "setup": "Aim",
    "airborne": "Airborne",
    "hidden": "Hidden",
    "possessed": "Possessed",
    "bloodlust": "Bloodlust",
    "windup": "Gathering Power",
    "held": "Held",
}
RANGED_KINDS: frozenset[WeaponKind] = frozenset({"gun", "crossbow", "bow"})


def listed(names: Iterable[str], last: str = "and") -> str:
    """Join names as a sentence does: "Fire, Ice and Dark"."""
    *others, final = list(names) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def times(count: int, name: str) -> str:
    return f"{count} × {name}" if count > 1 else name


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"
