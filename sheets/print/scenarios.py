"""What a scenario's pages say. They hold the GM's secrets."""

from rules.engine.actions.fights import Foe
from rules.engine.game import Game
from rules.engine.power import party_power
from rules.engine.terms import listed
from rules.geometry.maps import BOX_HEIGHT, BOX_WIDTH
from rules.preparing import balance_of, describe_goods, monster_of, monsters_of, roll_call
from sheets.atlas import Atlas
from sheets.models import Area, Encounter, Scenario
from sheets.print.cards import monster_cards
from sheets.print.characters import row
from sheets.print.typeset import Part

_SAFE_HUE, _DANGER_HUE = 150, 350
_MAP_WIDTH, _MAP_HEIGHT = 525, 570
"""The points that a map has on one page."""
_LARGEST, _SMALLEST = 0.95, 0.55
"""Points to a unit of the map. One too tall to be read on a page runs on to the next."""


def scenario_pages(game: Game, scenario: Scenario) -> Part:
    atlas = Atlas.of(scenario)
    names = {key: f"{n}. {area.name}" for n, (key, area) in enumerate(atlas.areas.items(), 1)}
    encounters = list(Encounter.objects.filter(area__scenario=scenario).select_related("area"))
    areas = [
        _area(game, area, [each for each in encounters if each.area_id == key])
        | {"name": names[key], "centre": atlas.layout.centres[key]}
        | {"exits": _exits({names[to]: way.secret for to, way in atlas.exits(area).items()})}
        for key, area in atlas.areas.items()
    ]
    monsters = [each for fight in encounters for each in monsters_of(game.catalog, fight.foes)]
    distinct = {each.model_dump_json(): each for each in monsters}.values()
    return {
        "kind": "scenario",
        "name": scenario.name,
        "subtitle": f"{scenario.campaign.name} · party power {party_power(game)}",
        "texts": _texts(Goal=scenario.goal, Notes=scenario.notes),
        "map": _map(atlas),
        "areas": areas,
        "encounters": [_encounter(game, each) for each in encounters],
        "monsters": [card for monster in distinct for card in monster_cards(monster)],
    }


def _texts(**texts: str) -> list[tuple[str, str]]:
    return [(label, text.strip()) for label, text in texts.items() if text.strip()]


def _exits(secret_by_name: dict[str, bool]) -> str:
    ways = [name + " (secret)" * secret for name, secret in secret_by_name.items()]
    return f"Leads to {listed(ways)}." if ways else "No passage leads here."


def _map(atlas: Atlas) -> Part:
    layout = atlas.layout
    unit = min(_LARGEST, _MAP_WIDTH / layout.width)
    if (whole := _MAP_HEIGHT / layout.height) >= _SMALLEST:
        unit = min(unit, whole)
    cuts = [0]
    for y in sorted({y for _, y in layout.centres.values()}):
        if (y + BOX_HEIGHT / 2 - cuts[-1]) * unit > _MAP_HEIGHT:
            cuts.append(y - BOX_HEIGHT * 3 // 4)
    centres = layout.centres
    return {
        "unit": unit,
        "width": layout.width,
        "box": (BOX_WIDTH, BOX_HEIGHT),
        "bands": list(zip(cuts, [*cuts[1:], layout.height], strict=True)),
        "passages": [
            {"start": centres[way.start_id], "end": centres[way.end_id], "secret": way.secret}
            for way in atlas.passages
        ],
    }


def _area(game: Game, area: Area, encounters: list[Encounter]) -> Part:
    calm = ("town", "Safe, with lodging") if area.lodging else ("rest", "Safe")
    symbol, nature = calm if area.safe else ("warning", "Dangerous")
    treasure = [
        row("Treasure", describe_goods(game.catalog, each), each.note, ticked=each.found)
        for each in area.treasure
    ]
    fights = [
        row(each.name, roll_call(game.catalog, each.foes), ticked=each.fought)
        for each in encounters
    ]
    return {
        "safe": area.safe,
        "hue": _SAFE_HUE if area.safe else _DANGER_HUE,
        "nature": nature,
        "symbols": [symbol, *["fight"] * bool(fights), *["gift"] * bool(treasure)],
        "texts": _texts(Description=area.description, Notes=area.notes),
        "rows": [*fights, *treasure],
    }


def _encounter(game: Game, encounter: Encounter) -> Part:
    foes = encounter.foes
    balance = balance_of(game, foes)
    return {
        "name": encounter.name,
        "place": f"In {encounter.area}.",
        "balance": f"Power {balance.enemies} against {balance.party}: {balance.verdict}",
        "texts": _texts(Notes=encounter.notes),
        "rows": [_foe(game, foe) for foe in foes],
    }


def _foe(game: Game, foe: Foe) -> Part:
    monster = monster_of(game.catalog, foe)
    loot = [describe_goods(game.catalog, each) for each in foe.loot]
    return row(
        roll_call(game.catalog, [foe]),
        f"{monster.name}." if monster and foe.name else None,
        None if monster else "This homebrew monster was removed.",
        "Starts hidden." if foe.hidden else None,
        f"Loot: {listed(loot)}." if loot else None,
        tag=f"{monster.hp} HP" if monster else "",
        boxes=foe.count,
    )
