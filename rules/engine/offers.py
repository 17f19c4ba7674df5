"""The choices that one weapon, skill or item leaves to its player, and where they lead."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine import limits
from rules.engine.actions.combat import Means, Using
from rules.engine.aiming import Plan, candidates, plan_use
from rules.engine.effects import Cure, Finisher, Restore, Rider
from rules.engine.game import Game
from rules.engine.refusals import Refusal
from rules.engine.repertoire import Held
from rules.engine.riders import chosen_riders, optional_riders, reach, thrown_with
from rules.engine.rolls import alternatives
from rules.engine.state import Character, Combatant
from rules.engine.terms import BasicSkill, Status
from rules.engine.turns import why_checks_first


@dataclass(slots=True)
class Shot:
    """One way to aim. A plan that cannot be carried out yet comes with the reason."""

    plan: Plan | None
    why_not: str | None
    target: Combatant | None = None
    status: Status | None = None


@dataclass(slots=True)
class Offer:
    means: Means
    shot: Shot
    """As it is aimed now or, when one target is still to be picked, at the first."""
    riders: list[Held[Rider]]
    finishers: list[Held[Finisher]]
    """In a fight they are offered after the hit instead."""
    each: list[Shot] = field(default_factory=list)
    """When the player picks one target: a shot for every choice."""
    several: Sequence[Combatant] = ()
    """When the player picks several: those to choose from."""
    most_on_paper: int = 1
    alternatives: dict[BasicSkill, str] = field(default_factory=dict)
    """The skills that it can be rolled with, each with what allows it."""

    @property
    def picks_pool(self) -> bool:
        effects = self.means.power.effects
        return any(isinstance(each, Restore) and each.pool == "either" for each in effects)


def offer(game: Game, character: Character, action: Using, *, aimed: bool = False) -> Offer:
    """Until it is `aimed`, a power with several targets takes as many as can be paid for."""
    game.confirmed = True
    means = aim, key, power, weapon = action.means(game, character)
    riders, finisher = chosen_riders(game, character, power, weapon, aim.riders)
    most = limits.MAX_ENEMIES if power.target == "enemies" else reach(power, riders)
    able = candidates(game, character, power)
    usual = thrown_with(riders) or power.roll
    others = alternatives(game, character, usual) if usual else {}
    fitted = {
        "count": min(aim.count, most),
        "roll_with": aim.roll_with if aim.roll_with in others else None,
    }

    def shot(targets: Sequence[Combatant], status: Status | None = None) -> Shot:
        chosen = fitted | {"targets": tuple(each.id for each in targets), "status": status}
        first = targets[0] if targets else None
        try:
            plan = plan_use(game, character, key, power, aim.model_copy(update=chosen), weapon)
        except Refusal as refusal:
            return Shot(None, str(refusal), first, status)
        why_not = why_checks_first(game, character) or plan.why_too_costly(character)
        return Shot(plan, why_not, first, status)

    made = Offer(
        means,
        shot(able[:1]),
        optional_riders(game, character, power, weapon),
        [
            held
            for held in game.repertoire(character).finishers
            if held.effect.style == power.style and (held == finisher or not game.fight)
        ],
        most_on_paper=min(most, limits.MAX_ENEMIES) if power.harms and not game.fight else 1,
        alternatives={usual: "", **others} if usual and others else {},
    )
    if power.target not in ("enemy", "friend", "fallen"):
        return made
    if most == 1 or len(able) < 2:
        cures_one = any(isinstance(each, Cure) and each.only_one for each in power.effects)
        for target in able:
            statuses = target.statuses if cures_one else ()
            made.each += [shot([target], status) for status in statuses] or [shot([target])]
        return made
    made.several = able
    if aimed:
        made.shot = shot([each for each in able if each.id in aim.targets])
    else:
        widest_first = (shot(able[:count]) for count in range(min(most, len(able)), 0, -1))
        made.shot = next((each for each in widest_first if not each.why_not), made.shot)
    return made
