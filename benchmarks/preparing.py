"""The rows of encounters, forecasts and scenarios."""

from itertools import count
from typing import Any

from benchmarks.homebrew import stocked
from benchmarks.rows import Row, page
from benchmarks.timing import Call
from benchmarks.world import World

FORECAST = "/api/v1/campaigns/<id>/forecast"
PARTY = 4
_serial = count(1)


def forecasting(world: World) -> Call:
    body = {"encounter": world.arguments["encounter_id"], "fights": 1000, "seed": next(_serial)}
    return world.post(world.gm, world.url(FORECAST), body)


def down_to_four(world: World) -> Any:
    """Retires the rest. A party that is smaller already stays as it is."""
    if not (extras := world.players[PARTY:]):
        return world.do("adjust", pool="bux", by=1)
    who = "&".join(f"characters={each.character}" for each in extras)
    body = {"action": "set_standing", "standing": "retired"}
    return world.api(world.gm)(f"campaigns/{world.campaign}/actions?{who}", body)


def editing(action: str, kind: str, origin: str, **fields: Any) -> Row:
    """An edit of the first area or encounter, answered with the redraw of its page."""

    def call(world: World) -> Call:
        body = {"action": action, kind: world.arguments[f"{kind}_id"], **fields}
        return world.post(world.gm, world.url("prepare_edit"), body, world.url(origin))

    return Row(f"prepare: {action}", "prepare_edit", call)


_WITH_MONSTERS = [
    page("prepare: the list", "prepare", gm=True),
    page("prepare: an encounter", "encounter", gm=True),
    page("prepare: find a monster", "encounter_monsters", "?q=a&habitat=Cave", gm=True),
    page("prepare: suggestions", "encounter_suggestions", "?habitat=Cave", gm=True),
    page("prepare: the boss panel", "encounter_boss", gm=True),
    page("prepare: a scenario", "scenario", gm=True),
]
PREPARING_ROWS = [
    Row(
        "prepare: forecast 1,000 fights, four against four",
        FORECAST,
        forecasting,
        (5000, 2000),
        [down_to_four],
    ),
    page("prepare: a forecast's first estimate", "forecast", gm=True, aim=None),
    *_WITH_MONSTERS,
    page("prepare: the players' map", "map"),
    page("prepare: where to move", "party_moves", gm=True),
    page("prepare: fights to start", "prepared_fights", gm=True),
    editing("change_foe", "encounter", "encounter", foe=0, by=0),
    editing("change_area", "area", "scenario", safe=True),
    editing("enter_area", "area", "campaign"),
]
STOCKED_ROWS = [stocked(row) for row in _WITH_MONSTERS]
