"""The $words of rows: what is looked up just before a request."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from benchmarks.world import World
from rules.book import book
from rules.engine.creation import basic_classes

_serial = count(1)


def _sheet(world: World) -> Any:
    return world.api(world.player)(f"characters/{world.player.character}")


def _listed(world: World, what: str) -> Any:
    return world.api(world.gm)(f"campaigns/{world.campaign}/{what}")


def _unlearned(world: World) -> str:
    return next(
        f"{held['class']}/{skill.slug}"
        for held in _sheet(world)["crystals"]
        for skill in book().classes[held["class"]].skills[1:]
        if held["active"] and skill.slug not in held["skills"]
    )


def _unheld(world: World) -> str:
    held = {each["class"] for each in _sheet(world)["crystals"]}
    return next(each.slug for each in basic_classes(book()) if each.slug not in held)


_LOOKUPS: dict[str, Callable[[World], object]] = {
    "serial": lambda world: next(_serial),
    "friend": lambda world: world.players[1].character,
    "friend_user": lambda world: world.players[1].id,
    "player_user": lambda world: world.player.id,
    "enemy": lambda world: world.table()["fight"]["enemies"][0]["id"],
    "fight": lambda world: world.table()["fight"]["id"],
    "prompt": lambda world: world.table()["prompts"][-1]["id"],
    "request": lambda world: world.table()["requests"][0]["id"],
    "invitation": lambda world: world.table()["invitation"],
    "event": World.latest_event,
    "ally": lambda world: _sheet(world)["allies"][0]["id"],
    "unlearned": _unlearned,
    "unheld": _unheld,
    "handout": lambda world: _listed(world, "handouts")[0]["id"],
    "notes": lambda world: _listed(world, "notes")["text"],
    "trash": lambda world: world.api(world.player)("trash")[0]["id"],
}


def fill(world: World, value: Any) -> Any:
    """Any other word is one of the world's arguments."""
    if isinstance(value, dict):
        return {key: fill(world, each) for key, each in value.items()}
    if isinstance(value, list):
        return [fill(world, each) for each in value]
    if not isinstance(value, str):
        return value
    return re.sub(
        r"\$(\w+)", lambda at: world.arguments.get(at[1]) or str(_LOOKUPS[at[1]](world)), value
    )
