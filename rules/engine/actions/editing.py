"""Writing on a sheet, and the GM's freedom to change anything within the limits."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.engine.actions.base import CharacterAction, TableAction
from rules.engine.content import look_up
from rules.engine.crystals import acquire, forget, held_class, learn, swap_out
from rules.engine.facts import GM, TABLE
from rules.engine.game import Game
from rules.engine.gear import Holder
from rules.engine.health import die, fall, step_down
from rules.engine.refusals import Refusal
from rules.engine.schema import Key, Notes, Slug
from rules.engine.state import Character
from rules.engine.terms import FIGURE_NAMES, BasicSkill, Standing, Stat, listed
from rules.engine.texts import rewrite

Number = Annotated[int, Field(ge=-(10**12), le=10**12)]


class Write(CharacterAction):
    """Change the name, description or notes. `was` is the text that the edit started from."""

    action: Literal["write"] = "write"
    field: Literal["name", "description", "notes"]
    text: str
    was: Notes | None = None

    def perform(self, game: Game, character: Character) -> None:
        name = character.name
        rewrite(character, self.field, self.text, self.was)
        if self.field == "name":
            news = f"{name} is now called {character.name}."
        else:
            news = f"{name}’s {self.field} changed."
        game.note(
            "edit", news, character, audience=character.id if self.field == "notes" else TABLE
        )


class Edit(CharacterAction):
    """Set any figure outright."""

    action: Literal["edit"] = "edit"
    level: Number | None = None
    xp: Number | None = None
    max_hp: Number | None = None
    hp: Number | None = None
    max_sp: Number | None = None
    sp: Number | None = None
    bux: Number | None = None
    stats: dict[Stat, Number] = {}
    skills: dict[BasicSkill, Number] = {}

    gm_only: ClassVar[bool] = True
    figures: ClassVar[tuple[str, ...]] = tuple(FIGURE_NAMES)

    def perform(self, game: Game, character: Character) -> None:
        before = character.copy()
        for name, value in self.model_dump(include=set(self.figures), exclude_none=True).items():
            setattr(character, name, value)
        if self.hp is None:
            character.hp = min(character.hp, character.max_hp)
        if self.sp is None:
            character.sp = min(character.sp, character.max_sp)
        character.stats |= self.stats
        character.skills |= self.skills
        old, new = (
            {**{name: getattr(each, name) for name in self.figures}, **each.stats, **each.skills}
            for each in (before, character)
        )
        changes = [
            f"{FIGURE_NAMES.get(name, name.title())} {old[name]} → {value}"
            for name, value in new.items()
            if value != old[name]
        ]
        if not changes:
            raise Refusal("Nothing has changed.")
        game.note("edit", f"{character.name}: {listed(changes)}.", character)
        if before.is_up and not character.hp:
            fall(game, character)


class SetSkill(CharacterAction):
    """Grant or remove a class skill, without a level."""

    action: Literal["set_skill"] = "set_skill"
    skill: Key
    known: bool = True

    gm_only: ClassVar[bool] = True

    def perform(self, game: Game, character: Character) -> None:
        (learn if self.known else forget)(game, character, self.skill)


class SetCrystal(CharacterAction):
    """Grant, swap out, bring back or remove a crystal, without a level."""

    action: Literal["set_crystal"] = "set_crystal"
    crystal: Slug = Field(alias="class")
    state: Literal["active", "inactive", "removed"] = "active"
    replace: Slug | None = None

    gm_only: ClassVar[bool] = True

    def perform(self, game: Game, character: Character) -> None:
        if self.state == "active":
            acquire(game, character, self.crystal, self.replace)
        elif self.state == "inactive":
            swap_out(game, character, self.crystal)
        else:
            name = held_class(game.catalog, character, self.crystal).name
            del character.crystals[self.crystal]
            game.note("skill", f"{character.name} loses the {name} crystal.", character)


class SetStanding(CharacterAction):
    """Retire a character, send an ally away, or bring either back. Only the GM undoes a death."""

    action: Literal["set_standing"] = "set_standing"
    standing: Standing
    waive: bool = False
    """Needed to bring back the dead, or an ally that left."""

    @property
    def needs_gm(self) -> bool:
        return self.waive

    def perform(self, game: Game, character: Character) -> None:
        was, name = character.standing, character.name
        if was == self.standing:
            raise Refusal(f"{name} is already {was}.")
        if was in ("dead", "gone") and not self.waive:
            raise Refusal(f"{name} is {was}. Only the GM can change that.")
        if self.standing in (("retired",) if character.is_ally else ("away", "gone")):
            raise Refusal("Allies are away or gone; player characters retire.")
        if self.standing == "dead":
            die(game, character)
        elif self.standing == "active":
            character.standing = "active"
            character.hp = character.hp or int(was == "dead" or character.is_ally)
            game.note("revive" if was == "dead" else "note", f"{name} returns.", character)
        else:
            step_down(game, character, self.standing)
            game.note("note", f"{name} is now {self.standing}.", character)


class RefreshHomebrew(TableAction):
    """Bring the homebrew that characters carry up to date with the campaign's."""

    action: Literal["refresh_homebrew"] = "refresh_homebrew"
    custom_skills: tuple[str, ...] = ()
    """The slugs of those that changed. A skill that only shares a name is otherwise left alone."""

    undoable: ClassVar[bool] = False

    def perform(self, game: Game) -> None:
        game.note("edit", "The campaign’s homebrew changed.", audience=GM)
        for character in game.characters.values():
            self._refresh_crystals(game, character)
            for slug in character.custom_skills.keys() & self.custom_skills:
                character.custom_skills[slug] = look_up(game.catalog.custom_skills, slug, "skill")
        holders: list[Holder] = [*game.characters.values(), game.table.stash]
        for holder in holders:
            for key, gear in holder.gear.items():
                if gear.type == "stack" and gear.homebrew:
                    item = game.catalog.items.get(gear.homebrew.slug, gear.homebrew)
                    if item != gear.homebrew:
                        update = {"homebrew": item, "name": item.name, "used": 0}
                        holder.gear[key] = gear.model_copy(update=update)

    def _refresh_crystals(self, game: Game, character: Character) -> None:
        for slug, crystal in character.crystals.items():
            old, new = crystal.homebrew, game.catalog.classes.get(slug)
            if old is None or new is None or old == new:
                continue
            for lost in (old.by_slug[each] for each in crystal.skills if each not in new.by_slug):
                kept = lost.model_copy(update={"requires": None, "mastery": False})
                character.custom_skills.setdefault(lost.slug, kept)
                text = f"{lost.name} left its class; {character.name} keeps it as a custom skill."
                game.note("skill", text, character)
            known = dict.fromkeys([new.skills[0].slug, *crystal.skills])
            character.crystals[slug] = crystal.model_copy(
                update={
                    "homebrew": new,
                    "skills": tuple(each for each in known if each in new.by_slug),
                    "credited": tuple(each for each in crystal.credited if each in new.by_slug),
                }
            )
