"""HP, SP, statuses, knock-out and rest."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine import limits
from rules.engine.actions.base import CharacterAction, Waivable
from rules.engine.actions.rolling import Rolling
from rules.engine.crystals import forget, forgettable
from rules.engine.damage import Hit, strike
from rules.engine.effects import Elements, Statuses
from rules.engine.game import Game
from rules.engine.gear import earn, expire_weapons, pay
from rules.engine.health import (
    clear_fight_marks,
    cure,
    die,
    drain,
    hurt,
    inflict,
    mark_label,
    restore,
    why_not_able,
)
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.repertoire import CUSTOM
from rules.engine.rolls import RollPlan, roll_d20
from rules.engine.schema import Figure, Key
from rules.engine.state import Character
from rules.engine.statuses import check_statuses
from rules.engine.terms import BASIC_SKILLS, BasicSkill, Status, signed
from rules.engine.turns import fighter_on_turn, take_combat_action

Counter = Literal["hp", "sp", "bux", "xp"]
Change = Annotated[int, Field(ge=-limits.MAX_BUX, le=limits.MAX_BUX)]


def adjust(game: Game, character: Character, pool: Counter, by: int) -> None:
    name = character.name
    if pool == "bux":
        if by < 0:
            pay(character, -by, "That")
        else:
            earn(character, by)
        text = f"{name} {'gains' if by > 0 else 'spends'} {abs(by):,} bux."
        game.note("loot" if by > 0 else "gear", text, character, amount=by)
    elif pool == "xp":
        character.xp += by
        game.note("xp", f"{name}: {signed(by)} XP.", character, amount=by)
    elif by > 0:
        restore(game, character, pool, by)
    elif pool == "hp":
        hurt(game, character, -by)
    else:
        drain(game, character, -by)


class Adjust(Waivable):
    """Change HP, SP, bux or XP by an amount. HP and SP stop at 0 and at their maximum."""

    action: Literal["adjust"] = "adjust"
    pool: Counter
    by: Change

    @property
    def needs_gm(self) -> bool:
        return self.waive or self.pool == "xp"

    def perform(self, game: Game, character: Character) -> None:
        if not self.by:
            raise Refusal("Enter an amount other than 0.")
        if self.pool in ("hp", "sp") and character.standing != "active":
            refuse_if(why_not_able(character))
        if self.pool == "hp" and not character.hp and not (self.waive and self.by > 0):
            raise Refusal(f"{character.name} is knocked out: only a revival changes their HP.")
        adjust(game, character, self.pool, self.by)
        self.note_waiver(game, character)


class TakeHit(CharacterAction):
    """Take damage through elements, armor and Wall, as from an enemy tracked on paper."""

    action: Literal["take_hit"] = "take_hit"
    amount: Figure
    elements: Elements = ()
    piercing: bool = False
    statuses: Statuses = ()

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        hit = Hit("the hit", self.amount, str(self.amount), self.elements, self.piercing)
        strike(game, None, character, hit)
        for status in self.statuses:
            inflict(game, character, status)


class SetStatus(CharacterAction):
    """Add a status, which a guard may stop, or remove it."""

    action: Literal["set_status"] = "set_status"
    status: Status
    on: bool = True

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        if self.on == (self.status in character.statuses):
            state = "already suffers" if self.on else "does not suffer"
            raise Refusal(f"{character.name} {state} {self.status.title()}.")
        if self.on:
            inflict(game, character, self.status)
        else:
            cure(game, character, [self.status])


class CheckStatuses(CharacterAction):
    """Roll against every status."""

    action: Literal["check_statuses"] = "check_statuses"

    def perform(self, game: Game, character: Character) -> None:
        refuse_if(why_not_able(character))
        if not character.statuses:
            raise Refusal(f"{character.name} has no status to check.")
        check_statuses(game, character)


class EndMark(CharacterAction):
    """End a lasting effect, such as Possessed. Only the GM ends a hold or a Tragic mark."""

    action: Literal["end_mark"] = "end_mark"
    mark: Key

    @property
    def needs_gm(self) -> bool:
        return self.mark.startswith(("held", "tragic", "bloodlust"))

    def perform(self, game: Game, character: Character) -> None:
        mark = character.marks.pop(self.mark, None)
        if mark is None:
            raise Refusal("That effect has already ended.")
        game.note("mark", f"{mark_label(mark)} ends for {character.name}.", character)


class Revive(Rolling, CharacterAction):
    """The Revive Roll of a knocked-out character."""

    action: Literal["revive"] = "revive"

    def preview(self, game: Game, character: Character) -> RollPlan:
        return self.plan(game, character, "willpower", purpose="revive")

    def perform(self, game: Game, character: Character) -> None:
        if not character.knocked_out:
            raise Refusal(why_not_able(character) or f"{character.name} is not knocked out.")
        if game.waiting("death", character):
            raise Refusal(f"{character.name} has no SP left. Decide their fate first.")
        take_combat_action(game, character)
        if fighter := fighter_on_turn(game, character):
            fighter.moved = True
        outcome = roll_d20(game, character, self.preview(game, character), "to revive").outcome
        if outcome == "fail":
            drain(game, character, 1, "the Revive Roll")
            if not character.sp:
                game.prompt("death", f"{character.name} is out of SP, which is death.", character)
            return
        restore(game, character, "hp", *game.dice.total("d8+1", "the HP restored"))
        if outcome == "minor" and consequences(game, character):
            game.prompt("consequence", f"{character.name} woke at a price. Choose it.", character)


def consequences(game: Game, character: Character) -> dict[str, str]:
    """What a Minor Success on a Revive Roll can cost: each choice with its wording."""
    skills = {
        str(skill): f"Lower {skill.title()} to {signed(character.skills[skill] - 1)}"
        for skill in BASIC_SKILLS
        if character.skills[skill] > limits.MIN_SKILL
    }
    customs = {f"{CUSTOM}/{slug}": skill for slug, skill in character.custom_skills.items()}
    known = forgettable(game.catalog, character) | customs
    return skills | {key: f"Forget {skill.name}" for key, skill in known.items()}


class TakeConsequence(CharacterAction):
    """Pay for a Minor Success on a Revive Roll: name a basic, class or custom skill."""

    action: Literal["take_consequence"] = "take_consequence"
    skill: Key

    def perform(self, game: Game, character: Character) -> None:
        game.answer(game.find_prompt("consequence", character, None))
        owner, _, slug = self.skill.rpartition("/")
        if owner and owner != CUSTOM:
            forget(game, character, self.skill)
        elif self.skill not in consequences(game, character):
            raise Refusal("That skill is not known, or cannot go any lower.")
        elif owner:
            forgotten = character.custom_skills.pop(slug)
            game.note("skill", f"{character.name} forgets {forgotten.name}.", character)
        else:
            skill: BasicSkill = next(each for each in BASIC_SKILLS if each == slug)
            character.skills[skill] -= 1
            text = f"{character.name}’s {skill.title()} drops to {signed(character.skills[skill])}."
            game.note("skill", text, character)


class ConfirmDeath(CharacterAction):
    action: Literal["confirm_death"] = "confirm_death"

    def perform(self, game: Game, character: Character) -> None:
        game.answer(game.find_prompt("death", character, None))
        die(game, character)


def why_not_rest(game: Game, character: Character, place: str) -> str | None:
    area = game.table.place
    if game.fight:
        return "Nobody can rest during a fight."
    if area and not area.restful:
        return f"{area.name} is {'too close to danger' if area.safe else 'dangerous'}."
    if area and place == "town" and not area.lodging:
        return f"{area.name} has no lodging, so only a rest in the field is possible."
    return why_not_able(character)


def why_no_party_rest(game: Game, place: str) -> str | None:
    able = next((each for each in game.party if each.is_up), None)
    return why_not_rest(game, able, place) if able else "Nobody is on their feet."


class Rest(Waivable):
    """Rest, with one's allies. In the field, `status` is the one status to shake off."""

    action: Literal["rest"] = "rest"
    place: Literal["town", "field"]
    status: Status | None = None

    def perform(self, game: Game, character: Character) -> None:
        if not (self.waive and character.standing == "active"):
            refuse_if(why_not_rest(game, character, self.place))
        if self.status and self.status not in character.statuses:
            raise Refusal(f"{character.name} does not suffer {self.status.title()}.")
        self._rest(game, character, self.status)
        for ally in game.allies_of(character):
            if ally.is_up and ally.id not in game.actors:
                self._rest(game, ally, None)
        self.note_waiver(game, character)

    def _rest(self, game: Game, character: Character, status: Status | None) -> None:
        town = self.place == "town"
        text = f"{character.name} rests in {'town' if town else 'the field'}."
        game.note("rest", text, character)
        if character.hp < character.max_hp:
            restore(game, character, "hp", None if town else -(-character.max_hp // 2))
        if character.sp < character.max_sp:
            restore(game, character, "sp", None if town else -(-character.max_sp // 2))
        if town or status or len(character.statuses) == 1:
            cure(game, character, [status] if status and not town else character.statuses)
        elif character.statuses:
            game.prompt("cure", f"The rest clears one of {character.name}’s statuses.", character)
        clear_fight_marks(character)
        expire_weapons(game, character, "rest", "fight")


class ChooseCure(CharacterAction):
    """Name the status that a rest in the field clears."""

    action: Literal["choose_cure"] = "choose_cure"
    status: Status

    def perform(self, game: Game, character: Character) -> None:
        game.answer(game.find_prompt("cure", character, None))
        SetStatus(status=self.status, on=False).perform(game, character)
