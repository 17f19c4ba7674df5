"""Makes campaigns from a seed. This runs inside the site; `world.seed` calls it."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import cycle
from random import Random
from typing import Any

from django.db import transaction
from django.test import Client
from django.urls import URLPattern, URLResolver, get_resolver

from benchmarks.world import FOES, SPELL, Person, World
from rules.book import book
from rules.engine import creation
from rules.engine.actions import parse_action
from rules.engine.content import Weapon
from rules.engine.crystals import learn
from rules.engine.game import Game
from rules.engine.gear import stow
from rules.engine.refusals import Refusal
from rules.engine.resolve import resolve
from rules.engine.state import Character
from rules.engine.table import HouseRules
from rules.engine.terms import BASIC_SKILLS
from sheets import play
from sheets.models import ApiToken, Campaign, Event, Mention, Share, User
from sheets.transfer.preparations import Preparations, import_preparations
from terramachina import startup

PLAYED_EVENTS = 100
PIKE = Weapon(name="Pike", equipped=True)


def print_worlds(tables: int, seed: int = 0, **options: int) -> None:
    startup.prepare_database()
    for table in range(tables):
        with transaction.atomic():
            print(make_world(Random(seed + table), **options).model_dump_json())


def make_world(source: Random, players: int = 6, level: int = 20, events: int = 0) -> World:
    gm = User.objects.create_user(f"GM {uuid.uuid4().hex[:8]}")
    campaign = play.create_campaign(gm, "The Long Road").seat.campaign
    party = []
    for number in range(players):
        user = User.objects.create_guest(f"Player {number + 1}")
        play.join(user, campaign.invitation)
        character = veteran(source, level, "" if number else "sorcerex")
        play.add_character(user, character, campaign=campaign.pk)
        party.append((user, character))
    for _ in range(min(events, PLAYED_EVENTS) - campaign.events.count()):
        user, character = source.choice(party)
        roll = {"action": "roll", "skill": source.choice(BASIC_SKILLS)}
        faces = [source.randint(10, 19)] * 2
        play.act(user, parse_action(roll | {"dice": faces}), character=character.id)
    lengthen_log(campaign, events)
    return World(
        campaign=str(campaign.pk),
        gm=person(gm),
        players=[person(user, character.id) for user, character in party],
        routes=dict(routes(get_resolver().url_patterns)),
        arguments=arguments(campaign, party[0][1]),
    )


def person(user: User, character: str = "") -> Person:
    browser = Client()
    browser.force_login(user)
    session = browser.cookies["sessionid"].value
    token = ApiToken.issue(user, "Benchmark")
    return Person(id=str(user.pk), session=session, token=token, character=character)


def veteran(source: Random, level: int, first_class: str) -> Character:
    """A character levelled by the rules, with random choices, who has found an item a level."""
    while first_class not in (blueprint := creation.surprise(book(), source)).crystal:
        pass
    character = creation.create(book(), blueprint, HouseRules())
    game = Game(catalog=book(), characters={character.id: character})
    finds = list(book().items.values())
    if first_class:
        learn(game, character, f"{first_class}/{SPELL}")
        stow(game, character, PIKE)
        # Rows inflict statuses on this one.
        finds = [each for each in finds if all(e.kind != "guard" for e in each.effects)]
    while (now := game.characters[character.id]).level < level:
        item = source.choice(finds).slug
        with suppress(Refusal):
            levelled = resolve(game, parse_action(level_up(source, now)), [now.id])
            game = resolve(levelled, parse_action({"action": "find", "item": item}), [now.id])
    return now


def level_up(source: Random, character: Character) -> dict[str, Any]:
    held = book().classes[source.choice(list(character.crystals))]
    class_skill = {
        "choice": "class_skill",
        "skill": f"{held.slug}/{source.choice(held.skills).slug}",
    }
    choices: list[dict[str, Any]] = [
        {"choice": source.choice(["hp", "sp"]), "dice": [source.randint(1, 4)]},
        {"choice": "skill", "skill": source.choice(BASIC_SKILLS)},
        *[class_skill] * 5,
    ]
    if len(character.crystals) < 3:
        choices.append({"choice": "crystal", "class": source.choice(list(book().classes))})
    return {"action": "level_up", "waive": True, **source.choice(choices)}


def lengthen_log(campaign: Campaign, events: int) -> None:
    """Repeats the rolls already played over many evenings, which is quicker than playing them."""
    campaign.refresh_from_db()
    rolls = campaign.events.filter(action="roll").values()
    copies = [
        Event(**roll | {"id": uuid.uuid4(), "root": uuid.uuid4(), "number": number})
        for number, roll in zip(range(campaign.revision + 1, events + 1), cycle(rolls))
    ]
    for age, event in enumerate(reversed(copies)):
        event.created -= timedelta(days=age // PLAYED_EVENTS)
    Event.objects.bulk_create(copies, batch_size=1000)
    mentions = (Mention(event=each, character_id=str(each.actor)) for each in copies)
    Mention.objects.bulk_create(mentions, batch_size=1000)
    Campaign.objects.filter(pk=campaign.pk).update(revision=campaign.revision + len(copies))


def routes(
    patterns: Iterable[URLPattern | URLResolver], prefix: str = "/"
) -> Iterator[tuple[str, str]]:
    for each in patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route if route.startswith("/api/") else each.name or route, route


def prepare(campaign: Campaign) -> dict[str, str]:
    """A scenario of twelve areas, half of them known, each with treasure and an encounter."""
    keys = [f"Area {number}" for number in range(12)]
    areas = [
        {"id": key, "name": key, "revealed": place < 6, "treasure": [{"item": "potion"}]}
        for place, key in enumerate(keys)
    ]
    passages = [{"start": keys[place // 2], "end": key} for place, key in enumerate(keys[1:])]
    foes = [{"monster": slug} for slug in FOES]
    prepared = {
        "scenarios": [{"name": "The Caves", "areas": areas, "passages": passages}],
        "encounters": [{"name": key, "area": key, "foes": foes} for key in keys],
    }
    ids = import_preparations(campaign, Preparations.model_validate(prepared))
    return {
        "scenario_id": str(campaign.scenarios.get().pk),
        "encounter_id": str(campaign.encounters.get(position=0).pk),
        "area_id": ids[keys[0]],
        "far_area": ids[keys[-1]],
        "foes": "0",
    }


def arguments(campaign: Campaign, character: Character) -> dict[str, str]:
    return {
        **dict.fromkeys(["campaign_id", "campaigns"], str(campaign.pk)),
        **dict.fromkeys(["character_id", "characters"], character.id),
        **prepare(campaign),
        "pike": next(key for key, each in character.gear.items() if each.name == PIKE.name),
        "display": Share.objects.create(campaign=campaign).token,
        "shared": Share.objects.create(campaign=campaign, character_id=character.id).token,
    }
