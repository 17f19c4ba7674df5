"""Random legal fights keep the limits, never get stuck, and undo exactly."""

import json
from collections import Counter
from random import Random

import pytest

from rules.book import book
from rules.engine.actions import parse_action
from rules.engine.changes import TABLE_JSON, changes_between, read_table, revert
from rules.engine.counterattacks import able_to_answer, reactions
from rules.engine.dice import Dice
from rules.engine.finishers import finishers
from rules.engine.legality import broken_limit
from rules.engine.offers import offer
from rules.engine.options import options
from rules.engine.resolve import resolve, why_not
from rules.engine.table import GM_TURN, HouseRules
from rules.engine.terms import BASIC_SKILLS, STATUSES
from tests.heroes import Table, dummy, hero

FIGHTS, STEPS = 24, 90
BOSSES = [
    {"kind": "shielded", "mechanism": "Pylons"},
    {"kind": "mastermind", "plan": "Meltdown", "countdown": 2},
    {"kind": "transformer", "forms": [{"name": "Horror", "hp": 9}]},
]


def new_game(rng):
    classes, items = book().classes, [slug for slug, it in book().items.items() if it.target]
    party = []
    for number in range(rng.randint(1, 4)):
        advanced = rng.choice([slug for slug in classes if classes[slug].prerequisites])
        basic = [slug for slug in classes if not classes[slug].prerequisites]
        other = rng.choice([slug for slug in basic if slug not in classes[advanced].prerequisites])
        known, carried = (f"{advanced}/*", f"{other}/*"), rng.sample(items, 4)
        party.append(hero(*known, name=f"Hero {number}", items=carried, sp=rng.randint(1, 50)))
    game = Table(*party, **{name: rng.random() < 0.3 for name in HouseRules.model_fields}).game
    wolf = {"action": "add_custom_skill", "skill": "call-of-the-wild"}
    return resolve(game, parse_action(wolf), [party[0].id])


def foes(rng):
    boss = dummy(name="Boss", hp=15, boss=rng.choice(BOSSES))
    return [
        {"monster": monster, "hidden": rng.random() < 0.2, "loot": [{"item": "potion", "bux": 2}]}
        for monster in rng.sample([*book().monsters, *[boss] * 15], rng.randint(1, 4))
    ]


def uses(rng, game, character):
    """One of the options, aimed as the panel would let a player aim it."""
    legal = [each for each in options(game, character) if not each.why_not]
    if not legal:
        return
    option = rng.choice(legal)
    riders = [held.key for held in option.riders if rng.random() < 0.3]
    made = offer(game, character, parse_action(option.fields | {"riders": riders}))
    shot = rng.choice(made.each or [made.shot])
    if not shot.why_not:
        yield shot.plan.aim.model_dump()


def answers(game, prompt):
    """What the buttons of a waiting decision send, and as whom."""
    who = game.characters.get(prompt.character)
    yield {"action": "settle", "prompt": prompt.id, "accept": prompt.kind != "wipe"}, ()
    if prompt.kind == "counterattack":
        for enemy in able_to_answer(game, prompt.subjects):
            for attack in range(len(enemy.form.attacks)):
                strike = {"prompt": prompt.id, "enemy": enemy.id, "attack": attack}
                yield {"action": "counterattack", **strike}, ()
    elif prompt.kind == "reaction":
        for key in [None, *(held.key for held in reactions(game, who, prompt.style))]:
            yield {"action": "react", "prompt": prompt.id, "skill": key}, [who.id]
    elif prompt.kind == "finisher":
        for key in [None, *(held.key for held in finishers(game, who, prompt.style))]:
            yield {"action": "finish", "skill": key}, [who.id]
    elif prompt.kind == "split":
        yield {"action": "split"}, [who.id]


def whims(rng, game, character):
    """Whatever else a player or the GM might try. Many of these are refused."""
    enemy = {"enemy": rng.choice([*game.fight.enemies, "gone"])}
    for fields in (
        {"action": "roll", "skill": rng.choice(BASIC_SKILLS), "combat": True},
        {"action": "roll", "skill": "movement", "hide": True},
        {"action": "assist", "skill": "aura", "target": rng.choice(list(game.characters))},
        {"action": "set_status", "status": rng.choice(STATUSES)},
        {"action": "move", "near": rng.random() < 0.5},
        {"action": "set_standing", "standing": rng.choice(["retired", "active"])},
        *({"action": name} for name in ("revive", "check_statuses", "roll_initiative", "end_turn")),
    ):
        yield fields, [character.id]
    for fields in (
        {"action": "edit_enemy", **enemy, "hidden": rng.random() < 0.3},
        {"action": "edit_enemy", **enemy, "by": rng.randint(-9, 9), "disable_mechanism": True},
        {"action": "edit_enemy", **enemy, "inflict": rng.choice(STATUSES)},
        {"action": "enemy_attack", **enemy},
        {"action": "remove_enemy", **enemy},
    ):
        yield fields, ()


def next_move(rng, game):
    fight, chance = game.fight, rng.random()
    if fight is None:
        initiative = rng.choice(["roll", "ask"])
        return {"action": "start_fight", "enemies": foes(rng), "initiative": initiative}, ()
    if game.table.prompts and chance < 0.6:
        return rng.choice(list(answers(game, rng.choice(list(game.table.prompts.values())))))
    if not fight.present and chance < 0.7:
        return {"action": "end_fight"}, ()
    anyone = rng.choice(list(game.characters.values()))
    character = game.characters.get(fight.turn, anyone) if rng.random() < 0.8 else anyone
    if rng.random() < 0.55:
        for fields in uses(rng, game, character):
            return fields, [character.id]
    fields, actors = rng.choice(list(whims(rng, game, character)))
    if rng.random() < 0.6 and not why_not(game, parse_action(fields | {"confirm": True}), *actors):
        return fields, actors
    return {"action": "next_turn"}, ()


def check_limits(game):
    for character in game.characters.values():
        assert broken_limit(game.catalog, character) is None
        assert 0 <= character.hp <= character.max_hp <= 50
        assert 0 <= character.sp <= character.max_sp <= 50
        assert character.hp or not character.statuses
    if fight := game.fight:
        assert sorted(fight.order) == sorted(each.id for each in game.party)
        assert fight.turn in (*fight.order, GM_TURN, "")
        assert all(0 <= enemy.hp <= enemy.max_hp for enemy in fight.enemies.values())


def play(seed):
    """Whatever is offered as legal has to work: a refusal here is a dead end at the table."""
    rng, played = Random(seed), Counter()
    game = new_game(rng)
    for _ in range(STEPS):
        if not (game.party or game.fight):
            break
        fields, actors = next_move(rng, game)
        after = resolve(game, parse_action(fields | {"confirm": True}), actors, Dice(rng))
        check_limits(after)
        undone = revert(after, json.loads(json.dumps(changes_between(game, after))))
        assert (undone.characters, undone.table) == (game.characters, game.table)
        assert read_table(TABLE_JSON.dump_python(after.table, mode="json")) == after.table
        game = after
        played[fields["action"]] += 1
    return played


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_random_fight_keeps_the_limits_never_sticks_and_undoes_exactly(seed):
    played = play(seed)
    assert played["start_fight"]
    assert played.total() > 5
