"""Engine characters and games for tests, with no database."""

from uuid import uuid4

from rules.book import book
from rules.engine.actions import parse_action
from rules.engine.content import Monster
from rules.engine.crystals import acquire, learn
from rules.engine.game import Game
from rules.engine.gear import gear_from, stow
from rules.engine.resolve import resolve
from rules.engine.state import Character
from rules.engine.table import HouseRules
from rules.engine.terms import BASIC_SKILLS


def hero(*known, name="Mira", items=("potion",), gear=(), stats=None, skills=None, **fields):
    """A legal character: Grace 7, Intellect 1, Might 10, Spirit 4, 20 HP, 17 SP, no skill points.

    `known` names classes ("knight", the default), class skills ("knight/parry") or whole trees
    ("knight/*"). Whatever they require comes with them; prerequisite crystals are swapped out.
    """
    figures = {"hp": 20, "max_hp": 20, "sp": 17, "max_sp": 17, "bux": 9} | fields
    figures["max_hp"] = max(figures["hp"], figures["max_hp"])
    figures["max_sp"] = max(figures["sp"], figures["max_sp"])
    character = Character(
        id=str(uuid4()),
        name=name,
        stats={"grace": 7, "intellect": 1, "might": 10, "spirit": 4} | (stats or {}),
        skills=dict.fromkeys(BASIC_SKILLS, 0) | (skills or {}),
        **figures,
    )
    game = Game(catalog=book(), characters={character.id: character})
    for piece in gear:
        stow(game, character, piece)
    for key in known or ["knight"]:
        _teach(game, character, *key.split("/"))
    for slug in items:
        stow(game, character, *gear_from(book(), book().items[slug]))
    return character


def _teach(game, character, slug, skill=None):
    taught_by = book().classes[slug]
    if slug not in character.crystals:
        for needed in taught_by.prerequisites:
            if needed not in character.crystals:
                acquire(game, character, needed)
                crystal = character.crystals[needed]
                character.crystals[needed] = crystal.model_copy(update={"slot": None})
        acquire(game, character, slug)
    if skill == "*":
        skill = taught_by.skills[-1].slug
    if skill and skill not in character.crystals[slug].skills:
        wanted = taught_by.by_slug[skill]
        others = [each.slug for each in taught_by.skills if not each.mastery]
        for needed in others if wanted.mastery else [wanted.requires]:
            _teach(game, character, slug, needed)
        learn(game, character, f"{slug}/{skill}")


def dummy(**figures):
    """A monster with 100 HP, no defences, and a d6 Swipe."""
    plain = {"name": "Dummy", "hp": 100, "attacks": [{"name": "Swipe", "dice": "d6"}]}
    return Monster.model_validate(plain | figures)


class Table:
    """Plays actions on a game. With enemies, a fight is on, in the order of the party."""

    def __init__(self, *party, enemies=(), **house_rules):
        self.game = Game(catalog=book(), characters={each.id: each for each in party}, serial=10**6)
        self.game.table.rules = HouseRules(**house_rules)
        if enemies:
            foes = [{"monster": each} for each in enemies]
            self.gm("start_fight", enemies=foes, dice=[19 - 2 * n for n in range(len(party))])

    def do(self, action, *dice, by=0, **fields):
        """Act as a party member, with these faces of the dice."""
        parsed = parse_action({"action": action, "dice": dice, **fields})
        self.game = resolve(self.game, parsed, [self.party[by].id])
        return self

    def adjust(self, pool, amount, by=0):
        change = parse_action({"action": "adjust", "pool": pool, "by": amount})
        self.game = resolve(self.game, change, [self.party[by].id])
        return self

    def gm(self, action, *dice, **fields):
        self.game = resolve(self.game, parse_action({"action": action, "dice": dice, **fields}))
        return self

    @property
    def party(self):
        return list(self.game.characters.values())

    @property
    def me(self):
        return self.party[0]

    @property
    def enemies(self):
        return list(self.game.fight.enemies.values())

    @property
    def foe(self):
        return self.enemies[0]

    @property
    def roll(self):
        return next(fact.roll for fact in self.game.facts if fact.roll)

    @property
    def prompts(self):
        return list(self.game.table.prompts.values())

    @property
    def waiting(self):
        return [prompt.kind for prompt in self.prompts]

    @property
    def told(self):
        return " ".join(f"{fact.text} [{fact.working}]" for fact in self.game.facts)
