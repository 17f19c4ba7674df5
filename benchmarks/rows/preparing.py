"""Encounters, forecasts and scenarios."""

from collections.abc import Sequence
from typing import Any

from benchmarks.rows.row import Row, Step, get, keep, pages, post, undo
from benchmarks.world import FOES, World
from rules.book import book

PARTY = 4
SPARE = next(slug for slug in book().monsters if slug not in FOES)
PREPARATIONS = "api:campaigns/<id>/preparations"


def down_to_four(world: World) -> None:
    """Retires the rest. A party that is smaller already stays as it is."""
    if not (extras := world.players[PARTY:]):
        world.stir()
        return
    who = "&".join(f"characters={each.character}" for each in extras)
    body = {"action": "set_standing", "standing": "retired"}
    world.api(world.gm)(f"campaigns/{world.campaign}/actions?{who}", body)


def step(action: str, fields: dict[str, Any]) -> Row:
    return post(PREPARATIONS, {"action": action, **fields}, who="gm")


def edit(
    action: str,
    origin: str,
    fields: dict[str, Any],
    given: Sequence[Step] = (),
    then: Sequence[Step] = (),
) -> Row:
    body, name = {"action": action, **fields}, f"prepare: {action}"
    return post("prepare_edit", body, name=name, who="gm", origin=origin, given=given, then=then)


def drop_latest(kind: str) -> Step:
    def drop(world: World) -> None:
        scenarios = world.api(world.gm)(f"campaigns/{world.campaign}/scenarios")
        encounters = world.api(world.gm)(f"campaigns/{world.campaign}/encounters")
        made = {"scenario": scenarios, "area": scenarios[0]["areas"], "encounter": encounters}
        step(f"delete_{kind}", {kind: made[kind][-1]["id"]})(world)

    return drop


SCENARIO = {"scenario": "$scenario_id"}
AREA: dict[str, Any] = {"area": "$area_id"}
ENCOUNTER: dict[str, Any] = {"encounter": "$encounter_id"}
FOE, LAST_FOE = ENCOUNTER | {"foe": 0}, ENCOUNTER | {"foe": 4}
LINEUP = {f"foes.{place}.monster": slug for place, slug in enumerate(FOES)}
PASSAGE = AREA | {"to": "$far_area"}
LOOT, TREASURE = FOE | {"what": "potion"}, AREA | {"what": "potion"}
NEW_AREA, NEW_FOE = SCENARIO | {"name": "Cellar", "to": "$area_id"}, ENCOUNTER | {"monster": SPARE}
NOTES = {"kind": "area", "id": "$area_id", "field": "notes", "text": "Trap $serial"}

WITH_MONSTERS = [
    *pages("prepare encounter scenario", who="gm"),
    get("encounter_monsters", {"q": "a", "habitat": "Cave"}, who="gm"),
    get("encounter_suggestions", {"habitat": "Cave"}, who="gm"),
    get("encounter_boss", who="gm"),
]
ROWS = [
    post(
        "api:campaigns/<id>/forecast",
        ENCOUNTER | {"fights": 1000, "seed": "$serial"},
        name="forecast 1,000 fights, four against four",
        who="gm",
        aim=(5000, 2000),
        scene=[down_to_four],
    ),
    get("forecast", name="a forecast's first estimate", who="gm", aim=None),
    *WITH_MONSTERS,
    *pages("map api:campaigns/<id>/map"),
    *pages("party_moves prepared_fights encounter_foe", who="gm"),
    *pages("api:campaigns/<id>/encounters api:campaigns/<id>/scenarios", who="gm"),
    step("write", NOTES),
    edit("write", "scenario", NOTES),
    edit("add_encounter", "prepare", {}, then=[drop_latest("encounter")]),
    edit("copy_encounter", "encounter", ENCOUNTER, then=[drop_latest("encounter")]),
    edit(
        "delete_encounter",
        "prepare",
        {"encounter": "$made"},
        [keep("made", step("copy_encounter", ENCOUNTER))],
    ),
    edit("place_encounter", "encounter", ENCOUNTER | AREA),
    edit("start_encounter", "campaign", ENCOUNTER, then=[undo]),
    edit("set_foes", "encounter", ENCOUNTER | LINEUP),
    edit("add_foe", "encounter", NEW_FOE, then=[step("remove_foe", LAST_FOE)]),
    edit("remove_foe", "encounter", LAST_FOE, [step("add_foe", NEW_FOE)]),
    edit("change_foe", "encounter", FOE | {"name": "Fang $serial"}),
    edit("add_loot", "encounter", LOOT, then=[step("remove_loot", FOE | {"piece": 0})]),
    edit("remove_loot", "encounter", FOE | {"piece": 0}, [step("add_loot", LOOT)]),
    edit(
        "make_boss",
        "encounter",
        FOE | {"kind": "big_bad"},
        then=[step("make_boss", FOE | {"kind": "none"})],
    ),
    edit("add_scenario", "prepare", {"name": "Act II"}, then=[drop_latest("scenario")]),
    edit(
        "delete_scenario",
        "prepare",
        {"scenario": "$made"},
        [keep("made", step("add_scenario", {"name": "Act II"}))],
    ),
    edit("end_scenario", "scenario", SCENARIO, then=[undo]),
    edit("add_area", "scenario", NEW_AREA, then=[drop_latest("area")]),
    edit("delete_area", "scenario", {"area": "$made"}, [keep("made", step("add_area", NEW_AREA))]),
    edit("change_area", "scenario", AREA | {"safe": True}),
    edit("join_areas", "scenario", PASSAGE, then=[step("part_areas", PASSAGE)]),
    edit("part_areas", "scenario", PASSAGE, [step("join_areas", PASSAGE)]),
    edit("add_treasure", "scenario", TREASURE, then=[step("remove_treasure", AREA | {"piece": 1})]),
    edit("remove_treasure", "scenario", AREA | {"piece": 1}, [step("add_treasure", TREASURE)]),
    edit("give_treasure", "scenario", AREA | {"piece": 0}, then=[undo]),
    edit("enter_area", "campaign", AREA),
]
