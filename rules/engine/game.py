"""One campaign's state, and the record of the action that is changing it."""

from dataclasses import dataclass, field
from typing import Any

from rules.engine import limits
from rules.engine.content import Catalog
from rules.engine.dice import Dice
from rules.engine.facts import GM, Fact, FactKind
from rules.engine.refusals import Confirm, Refusal
from rules.engine.repertoire import Repertoire
from rules.engine.state import Character, Combatant
from rules.engine.table import Enemy, Fight, HouseRules, Prompt, PromptKind, Table

_NOTICES = frozenset({"breakthrough", "catastrophe", "ruling", "counterattack"})


@dataclass(kw_only=True)
class Game:
    catalog: Catalog
    characters: dict[str, Character]
    table: Table = field(default_factory=Table)
    solo: bool = False
    """A character outside any campaign: there is no GM to prompt."""
    serial: int = 0
    """Where new ids start. Later ids sort after earlier ones."""
    exchange: str = ""
    """Names the exchange. Answering a prompt continues the exchange that raised it."""

    dice: Dice = field(default_factory=Dice)
    confirmed: bool = False
    actors: tuple[str, ...] = ()
    facts: list[Fact] = field(default_factory=list)
    repertoires: dict[str, Repertoire] = field(default_factory=dict)

    def copy(self) -> "Game":
        twin = Game(**vars(self))
        twin.characters = {key: each.copy() for key, each in self.characters.items()}
        twin.table = self.table.copy()
        twin.facts = self.facts.copy()
        return twin

    @property
    def rules(self) -> HouseRules:
        return self.table.rules

    @property
    def fight(self) -> Fight | None:
        return self.table.fight

    @property
    def party(self) -> list[Character]:
        """The player characters and allies who are with the party, knocked out or not."""
        return [each for each in self.characters.values() if each.standing == "active"]

    @property
    def heroes(self) -> list[Character]:
        """The party without its allies."""
        return [each for each in self.party if not each.is_ally]

    def allies_of(self, leader: Character) -> list[Character]:
        return [each for each in self.characters.values() if each.leader == leader.id]

    def repertoire(self, character: Character) -> Repertoire:
        known = self.repertoires.get(character.id)
        if known is None or not known.describes(character):
            known = self.repertoires[character.id] = Repertoire(character, self.catalog)
        return known

    def character(self, key: str) -> Character:
        if key not in self.characters:
            raise Refusal("That character is not in the party.")
        return self.characters[key]

    def open_fight(self) -> Fight:
        if self.table.fight is None:
            raise Refusal("There is no fight going on.")
        return self.table.fight

    def enemy(self, key: str) -> Enemy:
        enemies = self.open_fight().enemies
        if key not in enemies:
            raise Refusal("That enemy is not in the fight.")
        return enemies[key]

    def new_id(self) -> str:
        self.serial += 1
        return f"{self.serial:016x}"

    def ask_first(self, question: str) -> None:
        if not self.confirmed:
            raise Confirm(question)

    def note(self, kind: FactKind, text: str, about: Combatant | None = None, **more: Any) -> Fact:
        if text.endswith(("?.", "!.")):  # A name such as Feeling Lucky? ends the sentence itself.
            text = text[:-1]
        fact = Fact(kind, text, about.id if about else "", **more)
        if isinstance(about, Enemy) and about.hidden:
            fact.audience = GM
        self.facts.append(fact)
        return fact

    def prompt(self, kind: PromptKind, text: str, who: Character | None, **more: Any) -> Prompt:
        prompt = Prompt(
            id=self.new_id(),
            kind=kind,
            text=text,
            exchange=self.exchange,
            character=who.id if who else "",
            **more,
        )
        prompts = self.table.prompts
        if len(prompts) >= limits.MAX_PROMPTS:
            stale = next((key for key, old in prompts.items() if old.kind in _NOTICES), None)
            if stale is None:
                raise Refusal("Too many decisions are waiting. The GM has to answer some first.")
            del prompts[stale]
        prompts[prompt.id] = prompt
        return prompt

    def tell_gm(self, kind: PromptKind, text: str, who: Character | None) -> None:
        if not self.solo:
            self.prompt(kind, text, who)

    def waiting(self, kind: PromptKind, who: Character | None = None) -> list[Prompt]:
        return [
            prompt
            for prompt in self.table.prompts.values()
            if prompt.kind == kind and (who is None or prompt.character == who.id)
        ]

    def find_prompt(self, kind: PromptKind, who: Character | None, key: str | None) -> Prompt:
        """The prompt with this key or, without one, the oldest of its kind."""
        for prompt in self.waiting(kind, who):
            if key in (None, prompt.id):
                return prompt
        raise Refusal("That has already been decided.")

    def answer(self, prompt: Prompt) -> Prompt:
        del self.table.prompts[prompt.id]
        self.exchange = prompt.exchange
        return prompt
