"""What things say on screen and on paper, worded from their data so that the two cannot differ."""

from rules.describe.gear import describe_armor, describe_weapon
from rules.describe.marks import describe_mark, mark_name
from rules.describe.monsters import BOSS_NAMES, describe_attack, describe_boss
from rules.describe.powers import cost_of, describe

__all__ = [
    "BOSS_NAMES",
    "cost_of",
    "describe",
    "describe_armor",
    "describe_attack",
    "describe_boss",
    "describe_mark",
    "describe_weapon",
    "mark_name",
]
