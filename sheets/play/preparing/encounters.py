"""Building encounters and bosses, and starting them."""

from typing import Any, ClassVar, Literal
from uuid import UUID

from pydantic import Field

from rules.compendium import bestiary, folded
from rules.engine import limits as game_limits
from rules.engine.actions.fights import AddEnemies, Foe, StartFight
from rules.engine.content import Boss, Catalog, Form, Monster
from rules.engine.power import big_bad_power, scaled
from rules.engine.refusals import Invalid, Refusal
from rules.engine.schema import Label, Name, Slug
from rules.preparing import Lineup, monster_of, name_of, slug_of_foe
from sheets import limits
from sheets.models import Encounter
from sheets.play.preparing.base import Desk, Edit, Offer, next_position


def _check(desk: Desk, foes: tuple[Foe, ...]) -> tuple[Foe, ...]:
    """Refuses a monster or an item that does not exist."""
    for foe in foes:
        foe.definition(desk.seat.game)
        for goods in foe.loot:
            goods.pieces(desk.seat.game)
    return foes


def _file(desk: Desk, encounter: Encounter) -> None:
    others = desk.seat.campaign.encounters.all()
    limits.CAMPAIGN_RECORDS.check(others.count())
    encounter.pk, encounter.position = desk.new_id, next_position(others)
    encounter.save(force_insert=True)


class AddEncounter(Edit):
    action: Literal["add_encounter"] = "add_encounter"
    name: Name = "New encounter"
    area: UUID | None = None
    foes: Lineup = ()

    makes: ClassVar[bool] = True

    def apply(self, desk: Desk) -> None:
        area = desk.area(self.area) if self.area else None
        encounter = Encounter(campaign=desk.seat.campaign, name=self.name, area=area)
        encounter.foes = _check(desk, self.foes)
        _file(desk, encounter)


class EncounterEdit(Edit):
    encounter: UUID

    def apply(self, desk: Desk) -> None:
        encounter = desk.encounter(self.encounter)
        self.change(desk, encounter)
        encounter.save()

    def change(self, desk: Desk, encounter: Encounter) -> None:
        raise NotImplementedError


class CopyEncounter(EncounterEdit):
    action: Literal["copy_encounter"] = "copy_encounter"

    makes: ClassVar[bool] = True

    def change(self, desk: Desk, encounter: Encounter) -> None:
        encounter.name = f"Copy of {encounter.name}"[: game_limits.MAX_NAME].strip()
        encounter.fought = False
        _file(desk, encounter)


class DeleteEncounter(Edit):
    action: Literal["delete_encounter"] = "delete_encounter"
    encounter: UUID

    def apply(self, desk: Desk) -> None:
        desk.delete(desk.encounter(self.encounter))


class PlaceEncounter(EncounterEdit):
    """Put it in an area or, without one, in none."""

    action: Literal["place_encounter"] = "place_encounter"
    area: UUID | None = None

    def change(self, desk: Desk, encounter: Encounter) -> None:
        encounter.area = desk.area(self.area) if self.area else None


class SetFoes(EncounterEdit):
    action: Literal["set_foes"] = "set_foes"
    foes: Lineup = ()

    def change(self, desk: Desk, encounter: Encounter) -> None:
        encounter.foes = _check(desk, self.foes)


class AddFoe(EncounterEdit):
    action: Literal["add_foe"] = "add_foe"
    monster: Slug

    def change(self, desk: Desk, encounter: Encounter) -> None:
        foes = list(encounter.foes)
        for place, foe in enumerate(foes):
            if foe == Foe(monster=self.monster, count=foe.count):
                foes[place] = foe.model_copy(update={"count": foe.count + 1})
                break
        else:
            foes += _check(desk, (Foe(monster=self.monster),))
        encounter.foes = foes


class StartEncounter(EncounterEdit):
    """Start its fight or, during another, bring its enemies in."""

    action: Literal["start_encounter"] = "start_encounter"
    initiative: Literal["roll", "ask"] = "roll"

    def change(self, desk: Desk, encounter: Encounter) -> None:
        if not (foes := encounter.foes):
            raise Refusal(f"{encounter.name} has no enemies yet.")
        if desk.seat.campaign.fight_id:
            desk.act(AddEnemies(enemies=foes))
        else:
            # Players read a fight's name, and this one's may give away who is hiding.
            name = "" if any(foe.hidden for foe in foes) else encounter.name
            own = desk.seat.campaign.rolling_own()
            desk.act(
                StartFight(enemies=foes, name=name, initiative=self.initiative, rolling_own=own)
            )
        desk.mark(encounter, "fought", True)


class FoeEdit(EncounterEdit):
    foe: int = Field(ge=0)
    """Its position in the encounter."""
    slug: Slug | None = None
    """The monster that is meant, in case the list has changed."""

    def change(self, desk: Desk, encounter: Encounter) -> None:
        foes = list(encounter.foes)
        if self.foe >= len(foes) or self.slug not in (None, slug_of_foe(foes[self.foe])):
            raise Refusal("That enemy is no longer in the encounter.")
        foes[self.foe : self.foe + 1] = self.replace(desk, foes[self.foe])
        encounter.foes = foes

    def replace(self, desk: Desk, foe: Foe) -> list[Foe]:
        raise NotImplementedError


def _with(foe: Foe, **changes: Any) -> Foe:
    return Foe(**dict(foe) | changes)


class ChangeFoe(FoeEdit):
    """Whatever is left out stays as it is."""

    action: Literal["change_foe"] = "change_foe"
    by: int = Field(0, ge=-game_limits.MAX_ENEMIES, le=game_limits.MAX_ENEMIES)
    hidden: bool | None = None
    name: Name | Literal[""] | None = None

    def replace(self, desk: Desk, foe: Foe) -> list[Foe]:
        hidden = foe.hidden if self.hidden is None else self.hidden
        name = foe.name if self.name is None else self.name or None
        return [_with(foe, count=max(1, foe.count + self.by), hidden=hidden, name=name)]


class RemoveFoe(FoeEdit):
    action: Literal["remove_foe"] = "remove_foe"

    def replace(self, desk: Desk, foe: Foe) -> list[Foe]:
        return []


class AddLoot(FoeEdit, Offer):
    action: Literal["add_loot"] = "add_loot"

    def replace(self, desk: Desk, foe: Foe) -> list[Foe]:
        return [_with(foe, loot=(*foe.loot, self.goods(desk)))]


class RemoveLoot(FoeEdit):
    action: Literal["remove_loot"] = "remove_loot"
    piece: int = Field(ge=0)

    def replace(self, desk: Desk, foe: Foe) -> list[Foe]:
        return [_with(foe, loot=foe.loot[: self.piece] + foe.loot[self.piece + 1 :])]


class MakeBoss(FoeEdit):
    """Make one of these enemies a boss. The kind "none" goes back to the bestiary's monster."""

    action: Literal["make_boss"] = "make_boss"
    kind: Literal["none", "big_bad", "shielded", "mastermind", "transformer"]
    mechanism: Label = ""
    plan: Label = ""
    countdown: int = Field(5, ge=1, le=99)
    forms: tuple[Name, ...] = Field((), max_length=5)
    """The names of the monsters that it becomes."""

    def replace(self, desk: Desk, foe: Foe) -> list[Foe]:
        catalog, slug = desk.seat.campaign.catalog, slug_of_foe(foe)
        if (now := monster_of(catalog, foe)) is None:
            raise Refusal(f"{name_of(catalog, foe)} is no longer in the bestiary.")
        base = catalog.monsters.get(slug, now)
        if self.kind == "none" and slug in catalog.monsters and not base.boss:
            return [_with(foe, monster=slug)]
        boss = Monster(**dict(base.first_form), boss=self._boss(catalog, now))
        if self.kind == "big_bad":
            if not (power := big_bad_power(desk.seat.game)):
                raise Refusal("There is no party yet to measure a Big Bad against.")
            boss = scaled(boss, power)
        minions = [_with(foe, count=foe.count - 1)] if foe.count > 1 else []
        return [_with(foe, monster=boss, count=1), *minions]

    def _boss(self, catalog: Catalog, now: Monster) -> Boss | None:
        match self.kind:
            case "none":
                return None
            case "shielded" if not self.mechanism:
                raise Invalid("Name the mechanism that shields it.", "mechanism")
            case "shielded":
                return Boss(kind=self.kind, mechanism=self.mechanism)
            case "mastermind":
                return Boss(kind=self.kind, plan=self.plan, countdown=self.countdown)
            case "transformer" if not self.forms:
                raise Invalid("Name at least one monster that it turns into.", "forms")
            case "transformer":
                forms = tuple(_form(catalog, now, name) for name in self.forms)
                return Boss(kind=self.kind, forms=forms)
        return Boss(kind=self.kind)


def _form(catalog: Catalog, boss: Monster, name: str) -> Form:
    """A form that it already has, or else a monster of the bestiary."""
    wanted = folded(name)
    for form in boss.boss.forms if boss.boss else ():
        if folded(form.name) == wanted:
            return form
    for title, monster in bestiary(catalog):
        if wanted in (title, monster.slug):
            return monster.first_form
    raise Invalid(f"There is no monster called “{name}”. Make it as homebrew first.", "forms")
