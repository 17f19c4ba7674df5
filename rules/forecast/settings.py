"""What the GM chooses about a forecast, and what it assumes."""

from pydantic import Field

from rules.engine.schema import Schema
from rules.forecast.fights import MAX_ROUNDS, MECHANISM_ROUNDS
from rules.forecast.players import HEAL_AT, RECHARGE_BELOW


class Settings(Schema):
    fights: int = Field(1_000, ge=1, le=10_000)
    seed: int = Field(1, ge=0, lt=2**63)
    """The same seed, party and enemies give the same forecast."""
    rested: bool = False
    """Start at full HP and SP with no statuses, instead of as the sheets are now."""


ASSUMPTIONS = (
    "Everyone uses the attack that should do the most damage of those they can pay for: weapons,"
    " skills, riders and grenades. They keep no SP for later.",
    f"They revive the fallen first, then heal anyone at {HEAL_AT:.0%} HP or less with skills and"
    f" potions. They cure their own statuses with items, and regain SP below {RECHARGE_BELOW}.",
    "They always react to a counterattack if they can, use finishers, and share split damage"
    " evenly. While Blind, they make no attack that would miss.",
    "Nobody flees, assists, hides, summons, makes a weapon, raises a Wall or gathers a skill over"
    " several turns. Clever players will do better than this.",
    "Every counterattack happens, with a random attack. The GM takes no action of their own, and"
    " a Breakthrough or a Catastrophe brings nothing extra. Your other house rules apply.",
    "Hidden enemies join at the end of the first round. A latch or a trap holds for one turn.",
    f"A boss’s mechanism falls at the end of round {MECHANISM_ROUNDS}, and no finisher kills a"
    " boss outright.",
    f"A fight that is still going after {MAX_ROUNDS} rounds is neither a win nor a wipe.",
)
