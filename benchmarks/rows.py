"""What `make bench` times.

Every route that answers a plain GET is found and timed by itself, as a player or else as the GM.
Add a row here for one that needs arguments, a query, a fight or a target of its own, and for any
write. Its `call` runs untimed before each request, so it can prepare things through the API.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.site import BEGINNER
from benchmarks.timing import Call
from benchmarks.world import SPELL, World

Step = Callable[[World], Any]
Target = tuple[float, float] | None
"""The must and the goal, in floors."""

ANY_PAGE: Target = (12, 8)
MAIN_PAGE: Target = (6, 4)
TAP: Target = (4.5, 2.8)
BLOW: Target = (8, 5)


@dataclass(frozen=True)
class Row:
    name: str
    route: str
    call: Callable[[World], Call]
    aim: Target = ANY_PAGE
    scene: Sequence[Step] = ()
    """Actions taken before the row, and undone after it."""
    undone: bool = False
    """Whether each timed write is undone, so that it can be made again."""


def page(
    name: str,
    route: str,
    query: str = "",
    /,
    *,
    gm: bool = False,
    aim: Target = ANY_PAGE,
    scene: Sequence[Step] = (),
    **arguments: str,
) -> Row:
    def call(world: World) -> Call:
        world.stir()
        path = world.url(route, **arguments) + fill(world, query)
        return world.get(world.gm if gm else world.player, path)

    return Row(name, route, call, aim, scene)


def write(
    name: str,
    route: str,
    fields: dict[str, Any],
    *,
    gm: bool = False,
    aim: Target = ANY_PAGE,
    scene: Sequence[Step] = (),
    undone: bool = False,
) -> Row:
    """Sent from the sheet or, by the GM, from the board, and answered with that page's redraw."""

    def call(world: World) -> Call:
        who, origin = (world.gm, "campaign") if gm else (world.player, "sheet")
        return world.post(who, world.url(route), fill(world, fields), world.url(origin))

    return Row(name, route, call, aim, scene, undone)


def action(
    action: str,
    *scene: Step,
    gm: bool = False,
    aim: Target = ANY_PAGE,
    **fields: Any,
) -> Row:
    route, body = "campaign_act" if gm else "act", {"action": action, "confirm": True, **fields}
    return write(f"action: {action}", route, body, gm=gm, aim=aim, scene=scene, undone=True)


def fill(world: World, value: Any) -> Any:
    """Puts ids in place of $enemy, $friend, $prompt and $request."""
    if isinstance(value, dict):
        return {key: fill(world, each) for key, each in value.items()}
    if isinstance(value, list):
        return [fill(world, each) for each in value]
    if not isinstance(value, str) or "$" not in value:
        return value
    before, _, what = value.partition("$")
    if what == "friend":
        return before + world.players[1].character
    table = world.table()
    return before + (table["fight"]["enemies"] if what == "enemy" else table[f"{what}s"])[0]["id"]


def player(action: str, **fields: Any) -> Step:
    return lambda world: world.do(action, **fill(world, fields))


def gm(action: str, **fields: Any) -> Step:
    return lambda world: world.rule(action, **fill(world, fields))


def overrule(action: str, **fields: Any) -> Step:
    """The GM acts on the first player's character."""
    path = "characters/{0.player.character}/actions"
    return lambda world: world.api(world.gm)(path.format(world), {"action": action, **fields})


def countering(world: World) -> Call:
    player("attack", targets=["$enemy"], dice=[2, 2], roll_rest=True)(world)
    fields = fill(world, {"action": "counterattack", "enemy": "$enemy"})
    return world.post(world.gm, world.url("campaign_act"), fields, world.url("campaign"))


def attacking(world: World) -> Call:
    fields = fill(world, {"action": "attack", "targets": ["$enemy"], "confirm": True})
    return world.post(world.player, world.url("act"), fields, world.url("fight_tab"))


def undoing(world: World) -> Call:
    event = world.do("adjust", pool="bux", by=1)["event"]["id"]
    return world.post(world.player, world.url("undo", event_id=event), {}, world.url("sheet"))


def undoing_in_api(world: World) -> Call:
    event = world.do("adjust", pool="bux", by=1)["event"]["id"]
    return world.post(world.player, f"/api/v1/events/{event}/undo", {})


def guessing(world: World) -> Call:
    return world.post(world.player, world.url("login"), {"username": "Kit", "password": "wrong"})


def redrawing(world: World) -> Call:
    world.stir()
    return world.redraw(world.gm, world.url("campaign"))


def fight_in_api(world: World) -> Call:
    return world.get(world.player, f"/api/v1/fights/{world.table()['fight']['id']}")


WOLVES = ["dark-wolf"] * 4
FIGHT = gm("start_fight", enemies=WOLVES, dice=[19, *[5] * 5])  # The first player goes first.
HURT = player("adjust", pool="hp", by=-5)
RICH = overrule("adjust", pool="xp", by=3)
DOWN = player("adjust", pool="hp", by=-50)
ASKED = gm("request_roll", skill="melee")
ROLL = {"action": "roll", "skill": "melee"}
STATS: dict[str, Any] = {
    "stats.grace": 4,
    "stats.intellect": 1,
    "stats.might": 3,
    "stats.spirit": 2,
}

ROWS = [
    page("open a sheet", "sheet", aim=MAIN_PAGE),
    page("open the party board", "campaign", gm=True, aim=MAIN_PAGE),
    action("adjust", pool="hp", by=-1, aim=TAP),
    action("roll", skill="melee", aim=TAP),
    action("attack", FIGHT, targets=["$enemy"], aim=BLOW),
    action("use_skill", FIGHT, skill=f"sorcerex/{SPELL}", targets=["$enemy"], aim=BLOW),
    page("open a sheet in a fight", "sheet", scene=[FIGHT], aim=MAIN_PAGE),
    page("open the board in a fight", "campaign", gm=True, scene=[FIGHT], aim=MAIN_PAGE),
    Row("attack from the Fight tab", "act", attacking, BLOW, [FIGHT], undone=True),
    page("the Fight tab", "fight_tab", scene=[FIGHT]),
    page("the GM's fight page", "fight", gm=True, scene=[FIGHT]),
    page("use panel", "use_panel", "?action=attack", scene=[FIGHT]),
    page("an enemy, to a player", "approach_panel", "?enemy=$enemy", scene=[FIGHT]),
    page("an enemy, to the GM", "enemy_panel", "?id=$enemy", gm=True, scene=[FIGHT]),
    page("acting for a player", "commands_panel", gm=True, scene=[FIGHT]),
    page("search the bestiary", "lineup_panel", "?q=dragon&more=dark-wolf", gm=True),
    page("ending a fight", "ending_panel", gm=True, scene=[FIGHT]),
    page("the battle screen", "display", scene=[FIGHT]),
    Row("the board's live redraw", "campaign", redrawing),
    Row("undo", "undo", undoing),
    page("the board's item panel", "board_panel", gm=True, name="item"),
    page("the party, for a player", "campaign"),
    page("the log", "campaign_log"),
    page("one character's log", "campaign_log", "?character=$friend"),
    page("the display in a fight", "display", scene=[FIGHT]),
    write("save private notes", "gm_notes", {"text": "", "was": ""}, gm=True),
    write("rename the campaign", "rename_campaign", {"name": "The Long Road"}, gm=True),
    page("roll panel", "roll_panel", "?action=roll&skill=melee"),
    page("search the compendium", "search", "?q=fire"),
    page("list the monsters", "compendium_section", name="monsters"),
    page("read a monster", "compendium_entry", name="monsters", slug="dark-wolf"),
    page("a character's PDF", "character_pdf", aim=(60, 25)),
    page("the party's PDF", "party_pdf", gm=True, aim=None),
    page("a blank sheet's PDF", "printable", aim=(60, 25), what="character"),
    page("every monster's card", "campaign_printable", gm=True, aim=None, what="monsters"),
    page("level-up panel", "level_panel", scene=[RICH]),
    page("a skill's panel", "skill_panel", "?skill=sorcerex/icicle"),
    page("the class map with a goal", "class_map", "?goal=hunter"),
    page("API: the road to a class", "/api/v1/characters/<id>/road/<goal>", goal="hunter"),
    page("an item's panel", "gear_panel", "?item=potion"),
    page("a ware's panel", "ware_panel", "?item=basic-weapon"),
    page("the forge's price", "forge_price", "?weapon.die=8&weapon.elements=fire"),
    action("add_custom_skill", skill="entomologist"),
    action("roll_damage"),
    action("assist", target="$friend", skill="melee"),
    action("take_hit", amount=3),
    action("set_status", status="poison"),
    action("check_statuses", player("take_hit", amount=0, statuses=["bleed", "burn", "scared"])),
    action("revive", DOWN),
    action("rest", HURT, place="field"),
    action("level_up", RICH, choice="sp"),
    action("buy", item="antidote"),
    action("sell", item="potion"),
    action("drop", item="potion"),
    action("find", name="Brass key"),
    action("give", bux=1, to="$friend"),
    action("use_item", HURT, item="potion"),
    action("recruit", name="Pip", **STATS),
    action("write", field="notes", text="The duke did it."),
    action("end_turn", FIGHT),
    action("move", FIGHT, near=False),
    action("answer_request", ASKED, request="$request"),
    action("roll_dice", gm=True, formula="2d6"),
    action("request_roll", gm=True, skill="melee"),
    action("stock", gm=True, item="potion"),
    action("set_shop", gm=True, open=False),
    action("start_fight", gm=True, enemies=WOLVES),
    action("add_enemies", FIGHT, gm=True, enemies=WOLVES),
    action("next_turn", FIGHT, gm=True),
    Row("action: counterattack", "campaign_act", countering, scene=[FIGHT], undone=True),
    action("enemy_attack", FIGHT, gm=True, enemy="$enemy", targets=["$friend"]),
    action("edit_enemy", FIGHT, gm=True, enemy="$enemy", by=-1),
    action("end_fight", FIGHT, gm=True),
    write("API: roll", "/api/v1/characters/<id>/actions", ROLL),
    write(
        "API: roll dice", "/api/v1/campaigns/<id>/actions", {"action": "roll_dice", "formula": "d6"}
    ),
    write(
        "API: start a fight",
        "/api/v1/campaigns/<id>/fights",
        {"enemies": WOLVES},
        gm=True,
        undone=True,
    ),
    Row("API: undo", "/api/v1/events/<id>/undo", undoing_in_api),
    Row("check a password", "login", guessing, aim=None),
    write("change a display name", "edit_profile", {"name": "Player 1"}),
    page("the board's damage panel", "board_panel", gm=True, name="hit"),
    Row("API: read a fight", "/api/v1/fights/<id>", fight_in_api, scene=[FIGHT]),
]

# These add to what the others read, so they come last.
GROWING_ROWS = [
    write("API: make a character", "/api/v1/characters", BEGINNER),
    write("API: make a copy of a character", "/api/v1/characters/<id>/duplicate", {}),
    write("API: make a campaign", "/api/v1/campaigns", {"name": "Embers"}),
    write("make a surprise character", "create", {"surprise": True}),
    write("make a copy of a character", "duplicate", {}),
    write("make a campaign", "new_campaign", {"name": "Embers"}),
    write("make a link to a sheet", "share_sheet", {}),
    write("make a link to the display", "share_display", {}, gm=True),
    write("make a new invitation", "renew_invitation", {}, gm=True),
]
