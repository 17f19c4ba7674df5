"""The d20 roll: what modifies it, its exact odds, and its outcome."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from typing import Literal

from rules.engine import limits
from rules.engine.dice import term
from rules.engine.effects import Modifier
from rules.engine.facts import GM, D20Roll, Fact
from rules.engine.game import Game
from rules.engine.health import gain_xp, hurt, spend, why_not_afford
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.repertoire import Held
from rules.engine.state import Character
from rules.engine.table import Enemy
from rules.engine.terms import OUTCOME_NAMES, OUTCOMES, STAT_OF, BasicSkill, Edge, Outcome

Purpose = Literal["attack", "hide", "revive", "check", "initiative", "retention"]
_FORCED = ("check", "initiative", "revive", "retention")
_COULD_BE: dict[str, tuple[str, tuple[BasicSkill, ...]]] = {
    "attack": ("as an attack", ("melee", "shoot", "aura", "brawn")),
    "hide": ("when hiding", ("movement",)),
    "revive": ("", ()),
}
"""For a roll with no stated purpose: the skills with which it might have this one."""


def outcome_of(face: int, bonus: int) -> Outcome:
    if face == 20 or (face != 1 and face + bonus >= limits.SUCCESS_FROM):
        return "success"
    return "minor" if face != 1 and face + bonus >= limits.MINOR_SUCCESS_FROM else "fail"


@cache
def odds_of(bonus: int, edge: Edge | None = None) -> tuple[float, float, float]:
    """The chances of a Success, a Minor Success and a Fail."""
    keep = min if edge == "tragic" else max
    throws = list(product(range(1, 21), repeat=2 if edge else 1))
    outcomes = [outcome_of(keep(faces), bonus) for faces in throws]
    success, minor, fail = (outcomes.count(each) / len(throws) for each in OUTCOMES)
    return success, minor, fail


@dataclass(frozen=True, slots=True)
class Toggle:
    """A modifier that only the table can judge, or that costs SP."""

    key: str
    name: str
    condition: str
    modifier: Modifier
    cost: int
    on: bool


@dataclass(slots=True)
class RollPlan:
    """A roll before the dice fall."""

    skill: BasicSkill
    purpose: Purpose | None
    terms: list[tuple[str, int]]
    edges: list[tuple[Edge, str]] = field(default_factory=list)
    toggles: list[Toggle] = field(default_factory=list)
    uses_up: list[str] = field(default_factory=list)
    certain: tuple[Outcome, str] | None = None

    @property
    def bonus(self) -> int:
        return sum([amount for _, amount in self.terms])

    @property
    def edge(self) -> Edge | None:
        kinds = {edge for edge, _ in self.edges}
        return kinds.pop() if len(kinds) == 1 else None

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple([f"{edge.title()}{why and ': '}{why}" for edge, why in self.edges])

    @property
    def cost(self) -> int:
        return sum([toggle.cost for toggle in self.toggles if toggle.on])

    @property
    def odds(self) -> tuple[float, float, float]:
        if self.certain:
            return (1, 0, 0) if self.certain[0] == "success" else (0, 0, 1)
        return odds_of(self.bonus, self.edge)


def alternatives(game: Game, character: Character, skill: BasicSkill) -> dict[BasicSkill, str]:
    """The skills that may be rolled in this one's place, each with what allows it."""
    return {
        held.effect.use: held.power.name
        for held in game.repertoire(character).substitutes
        if held.effect.instead_of == skill
    }


def plan_roll(
    game: Game,
    character: Character,
    skill: BasicSkill,
    *,
    edge: Edge | None = None,
    toggles: Collection[str] = (),
    bonus: int = 0,
    purpose: Purpose | None = None,
    enemies: Sequence[Enemy] = (),
    using: str = "",
    secret: bool = False,
) -> RollPlan:
    """Gather what applies. `using` is the key of the skill being used, whose story is a given."""
    label = STAT_OF[skill] if character.leader else skill
    plan = RollPlan(skill, purpose, [(label.title(), character.bonus(skill))])
    if edge:
        plan.edges.append((edge, ""))
    if bonus:
        plan.terms.append(("situation", bonus))
    if "numb" in character.activated:
        plan.edges.append(("tragic", "Numb"))
    if character.marks:
        _apply_marks(game, character, plan, secret)
    if skill == "sense" and "blind" in character.activated and not game.fight:
        plan.certain = ("fail", "Blind")
    for held in game.repertoire(character).modifiers:
        if not held.effect.skills or skill in held.effect.skills:
            _apply_modifier(character, plan, held, toggles, enemies, using)
    if toggles and (unknown := set(toggles) - {toggle.key for toggle in plan.toggles}):
        known = {held.key for held in game.repertoire(character).modifiers}
        if strangers := {key.removesuffix("/tragic") for key in unknown} - known:
            raise Refusal(f"{character.name} has no roll modifier “{min(strangers)}”.")
    return plan


def _apply_marks(game: Game, character: Character, plan: RollPlan, secret: bool) -> None:
    for key, mark in character.marks.items():
        if mark.kind == "possessed":
            plan.edges.append(("epic", mark.source))
        elif mark.kind == "held" and plan.skill == "movement" and mark.amount:
            plan.terms.append((mark.source, mark.amount))
        elif secret:
            continue  # A mark that vanished would give the roll away.
        elif mark.kind == "epic" or mark.kind == "tragic":
            awaits_any_roll = mark.skill is None and plan.purpose not in ("check", "initiative")
            if mark.skill == plan.skill or awaits_any_roll:
                plan.edges.append((mark.kind, mark.source))
                plan.uses_up.append(key)
        elif mark.kind == "setup" and plan.skill == "shoot":
            plan.certain = ("success", mark.source)
            plan.uses_up.append(key)
        elif mark.kind == "airborne":
            plan.uses_up.append(key)


def _apply_modifier(
    character: Character,
    plan: RollPlan,
    held: Held[Modifier],
    toggles: Collection[str],
    enemies: Sequence[Enemy],
    using: str,
) -> None:
    modifier = held.effect
    if modifier.needs and not any(each.kind == modifier.needs for each in character.marks.values()):
        return
    doubts = [modifier.story] if modifier.story and held.key != using else []
    if modifier.purpose and modifier.purpose != plan.purpose:
        wording, skills = _COULD_BE[modifier.purpose]
        if plan.purpose or plan.skill not in skills:
            return
        doubts = doubts or [wording]
    if modifier.against and not enemies:
        doubts.append(f"against {modifier.against.title()} enemies")
    elif modifier.against and not all(modifier.against in each.form.types for each in enemies):
        return
    cost = 0 if held.power.target else held.cost
    if doubts or cost:
        key = f"{held.key}/tragic" if modifier.edge == "tragic" else held.key
        if chosen := character.choices.get(held.power.slug):
            doubts.append(f"({chosen})")
        toggle = Toggle(key, held.power.name, " ".join(doubts), modifier, cost, key in toggles)
        plan.toggles.append(toggle)
        if not toggle.on:
            return
    if modifier.edge:
        plan.edges.append((modifier.edge, held.power.name))
    if modifier.bonus:
        plan.terms.append((held.power.name, modifier.bonus))


def throw(game: Game, character: Character, plan: RollPlan, reason: str = "") -> Fact:
    """Roll the dice and record them, with none of the consequences."""
    edge, bonus, odds = plan.edge, plan.bonus, plan.odds
    what = f"{plan.skill.title()}{reason and ' '}{reason}"
    if plan.certain:
        outcome, why = plan.certain
        total = limits.SUCCESS_FROM if outcome == "success" else 0
        roll = D20Roll(plan.skill, (), 0, total, outcome, odds)
        working = f"No roll: {why}"
    else:
        faces = tuple([game.dice.roll(20, what) for _ in range(2 if edge else 1)])
        kept = min(faces) if edge == "tragic" else max(faces)
        roll = D20Roll(plan.skill, faces, kept, kept + bonus, outcome_of(kept, bonus), odds, edge)
        roll.sources = plan.sources
        roll.initiative = plan.purpose == "initiative"
        if kept in (1, 20) and not roll.initiative:
            roll.special = "breakthrough" if kept == 20 else "catastrophe"
        steps = "".join([term(amount, label) for label, amount in plan.terms])
        working = f"d20 {kept}{steps} = {roll.total}" if steps else f"d20 {kept}"
    verdict = roll.special.title() if roll.special else OUTCOME_NAMES[roll.outcome]
    text = f"{character.name} rolls {what}: {roll.total if roll.initiative else verdict}."
    return game.note("roll", text, character, working=working, roll=roll)


def follow_up(game: Game, character: Character, roll: D20Roll, purpose: Purpose | None) -> None:
    """The XP of a Fail, and the GM's prompt for a 20 or a 1."""
    unchosen = purpose in _FORCED and game.rules.xp_only_chosen_rolls
    if roll.outcome == "fail" and roll.faces and not roll.initiative and not unchosen:
        gain_xp(game, character)
    if roll.special:
        owed = "a reward" if roll.special == "breakthrough" else "a consequence"
        text = f"{character.name}’s {roll.skill.title()} {roll.special.title()} earns {owed}."
        game.tell_gm(roll.special, text, character)


def plan_at_ease(game: Game, character: Character, skill: BasicSkill) -> RollPlan:
    """The roll in an ordinary moment, with no passing effect."""
    return plan_roll(game, replace(character, marks={}, activated=()), skill)


def roll_d20(game: Game, character: Character, plan: RollPlan, reason: str = "") -> D20Roll:
    for toggle in plan.toggles:
        if toggle.on:
            refuse_if(why_not_afford(character, toggle.cost, toggle.name))
            spend(game, character, toggle.cost, toggle.name)
    roll = throw(game, character, plan, reason).roll
    assert roll is not None
    for key in plan.uses_up:
        character.marks.pop(key, None)
    follow_up(game, character, roll, plan.purpose)
    if roll.faces and (demon := character.marks.get("possessed")):
        hurt(game, character, 1, demon.source)
    return roll


def roll_in_secret(game: Game, character: Character, plan: RollPlan) -> Fact:
    """Only the GM sees it. Its XP waits until the GM reveals it."""
    if plan.cost:
        raise Refusal("A secret roll cannot spend SP, since that would give it away.")
    fact = throw(game, character, plan)
    fact.audience = GM
    game.prompt("secret_roll", fact.text, character, secret=fact)
    return fact
