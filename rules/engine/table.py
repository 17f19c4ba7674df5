"""What a campaign holds besides its characters: house rules, open decisions and the fight."""

from dataclasses import dataclass, field
from typing import Literal, Self

from pydantic import Field

from rules.engine.content import Boss, Form, MonsterAttack
from rules.engine.facts import Fact
from rules.engine.schema import Key, Name, Schema
from rules.engine.state import Combatant, Gear, Stash, State
from rules.engine.terms import BasicSkill, Element, Style

GM_TURN = "gm"


class HouseRules(Schema):
    sp_from_spirit: bool = Field(False, title="SP starts at Spirit + 10, not Grace + 10")
    xp_only_chosen_rolls: bool = Field(False, title="Only rolls that a player chose give XP")
    only_gm_retracts: bool = Field(False, title="Only the GM can take back a roll")
    minor_half_damage: bool = Field(False, title="A Minor Success deals half damage, rounded up")
    harm_rolls_aura: bool = Field(False, title="A harmful skill that names no roll rolls Aura")
    minimum_damage_one: bool = Field(False, title="A hit deals at least 1 damage")
    enemy_own_element: bool = Field(False, title="An enemy’s plain attack carries its element")
    enemies_never_check: bool = Field(False, title="Enemies never check their statuses")
    recharge_only_in_fights: bool = Field(False, title="Recharge works only in a fight")
    sell_at_full_price: bool = Field(False, title="Selling returns the full price")
    automatic_counterattacks: bool = Field(False, title="Counterattacks happen by themselves")


@dataclass(frozen=True, kw_only=True)
class Blow:
    """An enemy's attack, rolled and about to land."""

    enemy: str
    attack: MonsterAttack
    targets: tuple[str, ...]
    amount: int
    working: str
    elements: tuple[Element, ...]


PromptKind = Literal[
    "breakthrough", "catastrophe", "ruling", "secret_roll", "counterattack", "boss_kill", "wipe",
    "reaction", "finisher", "split", "consequence", "death", "cure", "retention",
]  # fmt: skip
PLAYER_PROMPTS = frozenset(
    {"reaction", "finisher", "split", "consequence", "death", "cure", "retention"}
)
TRAVELLING_PROMPTS = frozenset({"consequence", "death", "cure"})
"""These follow a character to another campaign."""
FIGHT_PROMPTS = frozenset({"counterattack", "boss_kill", "reaction", "finisher", "split"})


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """A decision that someone still owes. Whoever that is, the GM may settle it."""

    id: str
    kind: PromptKind
    text: str
    exchange: str
    character: str = ""
    subjects: tuple[str, ...] = ()
    """The enemies concerned or, for a retention roll, the ally."""
    style: Style | None = None
    source: str = ""
    amount: int = 0
    """The damage to split, or the armor that a hit left for a finisher to get through."""
    elements: tuple[Element, ...] = ()
    piercing: bool = False
    provokes: bool = False
    """A counterattack follows once this is answered."""
    blow: Blow | None = None
    secret: Fact | None = None

    @property
    def for_player(self) -> bool:
        return self.kind in PLAYER_PROMPTS


@dataclass(frozen=True, kw_only=True)
class RollRequest:
    id: str
    skill: BasicSkill
    note: str = ""
    secret: bool = False
    characters: tuple[str, ...]
    results: dict[str, Fact] = field(default_factory=dict)

    def awaits(self, character: str) -> bool:
        return character in self.characters and character not in self.results


@dataclass(kw_only=True)
class Enemy(Combatant):
    form: Form
    boss: Boss | None = None
    """What is left of it: the forms to come, the standing mechanism, the rounds to go."""
    hidden: bool = False
    introduced: bool = False
    """Players have seen it, so it has its number."""
    studied: bool = False
    """Players may see its figures."""
    loot: tuple[Gear, ...] = ()
    bux: int = 0

    @property
    def is_shielded(self) -> bool:
        return bool(self.boss and self.boss.mechanism)

    @property
    def looks(self) -> str:
        """How hurt it looks to players."""
        if self.hp in (0, self.max_hp):
            return "unhurt" if self.hp else "defeated"
        if self.hp * 2 > self.max_hp:
            return "hurt"
        return "badly hurt" if self.hp * 4 > self.max_hp else "near death"


@dataclass(kw_only=True)
class Fighter(State):
    """A character's place in a fight."""

    initiative: int | None = None
    near: bool | None = None
    """Next to the enemies, or away from them; None until the first attack."""
    moved: bool = False
    acted: bool = False
    skips: bool = False
    assisted_in_round: int = 0


@dataclass(kw_only=True)
class Fight(State):
    id: str
    name: str = ""
    round: int = 1
    turn: str = ""
    """A character's id, GM_TURN, or nothing while initiative is being rolled."""
    order: tuple[str, ...] = ()
    """Player characters, then allies."""
    fighters: dict[str, Fighter] = field(default_factory=dict)
    enemies: dict[str, Enemy] = field(default_factory=dict)
    numbered: dict[str, int] = field(default_factory=dict)
    """How many of each name have appeared, so that a number never repeats."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.fighters = {key: each.copy() for key, each in self.fighters.items()}
        twin.enemies = {key: each.copy() for key, each in self.enemies.items()}
        return twin

    @property
    def present(self) -> list[Enemy]:
        return [enemy for enemy in self.enemies.values() if enemy.hp > 0 and not enemy.hidden]

    @property
    def is_won(self) -> bool:
        return bool(self.enemies) and not any(enemy.hp for enemy in self.enemies.values())


class Place(Schema):
    """The area that the party is in."""

    id: Key
    name: Name
    safe: bool = True
    restful: bool = True
    """Safe, with no dangerous neighbour."""
    lodging: bool = False


@dataclass(kw_only=True)
class Table(State):
    rules: HouseRules = field(default_factory=HouseRules)
    shop_open: bool = True
    stash: Stash = field(default_factory=Stash)
    prompts: dict[str, Prompt] = field(default_factory=dict)
    requests: dict[str, RollRequest] = field(default_factory=dict)
    fight: Fight | None = None
    place: Place | None = None
    explored: tuple[str, ...] = ()
    """The ids of the areas that the party has entered."""
