"""Every action of the engine, sent as a page sends it and answered with that page's redraw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from benchmarks.rows.row import ANY_PAGE, BLOW, TAP, Row, Step, Target, Who, post, undo
from benchmarks.world import SPELL
from rules.book import book

CHARACTER_ACTIONS, TABLE_ACTIONS = "api:characters/<id>/actions", "api:campaigns/<id>/actions"


def player(action: str, **fields: Any) -> Row:
    return post(CHARACTER_ACTIONS, {"action": action, "confirm": True, **fields})


def gm(action: str, **fields: Any) -> Row:
    return replace(overrule(action, **fields), route=TABLE_ACTIONS)


def overrule(action: str, **fields: Any) -> Row:
    """The GM acts on the first player's character."""
    return replace(player(action, **fields), who="gm")


def borrow(crystal: str, slug: str) -> Row:
    """A class skill as a custom one, since the party's classes are random."""
    skill = book().classes[crystal].by_slug[slug].model_dump(mode="json")
    return player("add_custom_skill", skill=skill | {"requires": None, "mastery": False})


def tap(
    action: str,
    *scene: Step,
    who: Who = "player",
    aim: Target = ANY_PAGE,
    given: Sequence[Step] = (),
    **fields: Any,
) -> Row:
    """The steps that are `given` begin its exchange, so one undo takes them back too."""
    body, name = {"action": action, "confirm": True, **fields}, f"action: {action}"
    return post("act", body, name=name, who=who, aim=aim, scene=scene, given=given, then=[undo])


def ruling(action: str, *scene: Step, given: Sequence[Step] = (), **fields: Any) -> Row:
    return replace(tap(action, *scene, who="gm", given=given, **fields), route="campaign_act")


WOLVES = ["dark-wolf"] * 4
FIGHT = gm("start_fight", enemies=WOLVES, dice=[19, *[5] * 5])  # The first player goes first.
MISS = player("attack", weapon="$pike", targets=["$enemy"], dice=[2, 2], roll_rest=True)
BITE = gm("counterattack", enemy="$enemy", attack=0)
STAB = player("attack", weapon="$pike", targets=["$enemy"], dice=[18, 1], roll_rest=True)
BARRAGE = player("use_skill", skill="custom/barrage", dice=[18, 18], roll_rest=True)
HURT = player("adjust", pool="hp", by=-5)
DOWN = player("adjust", pool="hp", by=-50)
RICH = overrule("adjust", pool="xp", by=3)
ASKED = gm("request_roll", skill="melee")
AILING = player("take_hit", amount=0, statuses=["bleed", "burn", "scared"])
ROLL = {"action": "roll", "skill": "melee"}
STATS = {"grace": 4, "intellect": 1, "might": 3, "spirit": 2}
STAT_FIELDS: dict[str, Any] = {f"stats.{name}": value for name, value in STATS.items()}
RECRUIT = player("recruit", name="Pip", stats=STATS)
WEAPON: dict[str, Any] = {"weapon.name": "Pike", "weapon.die": 6}
PLACE: dict[str, Any] = {"place.id": "ford", "place.name": "The Ford"}
SWITCH: dict[str, Any] = {"rules.minor_half_damage": True}
CRYSTAL: dict[str, Any] = {"class": "$unheld", "replace": "sorcerex"}
ATTACK = tap("attack", FIGHT, targets=["$enemy"], aim=BLOW)

ROWS = [
    tap("adjust", pool="hp", by=-1, aim=TAP),
    tap("roll", skill="melee", aim=TAP),
    # Fights
    ATTACK,
    replace(ATTACK, name="action: attack, from the Fight tab", origin="fight_tab"),
    tap("use_skill", FIGHT, skill=f"sorcerex/{SPELL}", targets=["$enemy"], aim=BLOW),
    tap("react", borrow("knight", "parry"), FIGHT, given=[MISS, BITE], skill="custom/parry"),
    tap(
        "finish",
        borrow("scoundrel", "assassination"),
        FIGHT,
        given=[STAB],
        skill="custom/assassination",
    ),
    tap("split", borrow("gunslinger", "barrage"), FIGHT, given=[BARRAGE]),
    tap("roll_initiative", gm("start_fight", enemies=WOLVES, initiative="ask")),
    tap("move", FIGHT, near=False),
    tap("end_turn", FIGHT),
    ruling("start_fight", enemies=WOLVES),
    ruling("add_enemies", FIGHT, enemies=WOLVES),
    ruling("next_turn", FIGHT),
    ruling("counterattack", FIGHT, given=[MISS], enemy="$enemy"),
    ruling("settle", FIGHT, given=[MISS], prompt="$prompt"),
    ruling("enemy_attack", FIGHT, enemy="$enemy", targets=["$friend"]),
    ruling("edit_enemy", FIGHT, enemy="$enemy", by=-1),
    ruling("remove_enemy", FIGHT, enemy="$enemy"),
    ruling("end_fight", FIGHT),
    # Rolls
    tap("roll_damage"),
    tap("assist", target="$friend", skill="melee"),
    tap("answer_request", ASKED, request="$request"),
    ruling("roll_dice", formula="2d6"),
    ruling("request_roll", skill="melee"),
    ruling("close_request", ASKED, request="$request"),
    # Health
    tap("take_hit", amount=3),
    tap("set_status", status="poison"),
    tap("check_statuses", AILING),
    tap("rest", HURT, place="field"),
    tap("choose_cure", AILING, given=[player("rest", place="field")], status="bleed"),
    tap("revive", DOWN),
    tap(
        "take_consequence",
        DOWN,
        overrule("edit", bux=1, skills={"willpower": 0}),
        given=[player("revive", dice=[5, 5], bonus=6, roll_rest=True)],
        skill="willpower",
    ),
    tap(
        "confirm_death",
        overrule("edit", hp=0, sp=1),
        given=[player("revive", dice=[1, 1], roll_rest=True)],
    ),
    tap("set_mark", who="gm", kind="possessed"),
    tap("end_mark", overrule("set_mark", kind="possessed"), mark="possessed"),
    # Growth and editing
    tap("level_up", RICH, choice="sp"),
    tap("add_custom_skill", skill="entomologist"),
    tap("remove_custom_skill", borrow("knight", "parry"), skill="parry"),
    tap("choose", borrow("gladiator", "dominus"), skill="custom/dominus", value="The Duke"),
    tap("write", field="notes", text="The duke did it."),
    tap("catch_up", hp=-2, xp=1, bux=5),
    tap("set_standing", standing="retired"),
    tap("edit", who="gm", bux=7),
    tap("set_skill", overrule("set_crystal", **CRYSTAL), who="gm", skill="$unlearned"),
    tap("set_crystal", who="gm", **CRYSTAL),
    # Gear
    tap("buy", item="antidote"),
    tap("forge", overrule("adjust", pool="bux", by=5000), **WEAPON),
    tap("sell", item="potion"),
    tap("drop", item="potion"),
    tap("find", name="Brass key"),
    tap("give", bux=1, to="$friend"),
    tap("take", gm("stock", bux=5), bux=5),
    tap("use_item", HURT, item="potion"),
    tap("equip", item="$pike", on=False),
    tap("edit_gear", item="potion", note="Cloudy."),
    ruling("stock", item="potion"),
    ruling("set_shop", open=False),
    # Allies and the campaign
    tap("recruit", name="Pip", **STAT_FIELDS),
    tap("keep_ally", RECRUIT, ally="$ally"),
    tap("remove_ally", RECRUIT, ally="$ally"),
    ruling("set_house_rules", **SWITCH),
    ruling("move_party", **PLACE),
    ruling("end_scenario", RECRUIT),
    replace(ruling("revise_place"), then=()),
    replace(ruling("refresh_homebrew"), then=()),
    # The other ways to act
    post("undo", given=[HURT], at={"event_id": "$event"}),
    post("api:events/<id>/undo", given=[HURT], at={"events": "$event"}),
    post(CHARACTER_ACTIONS, ROLL),
    post(TABLE_ACTIONS, {"action": "roll_dice", "formula": "d6"}),
    post("api:campaigns/<id>/fights", {"enemies": WOLVES}, who="gm", then=[undo]),
    post("recruit", {"name": "Pip", **STAT_FIELDS}, origin="allies", then=[undo]),
    post("save_skill", {"name": "Whistle"}, then=[undo]),
    post("enter_pencil", {"hp": 1, "found": "2 Potions"}, then=[undo]),
    post("figures", {"was": "bux=1", "bux": 7}, who="gm", origin="manage", then=[undo]),
]
