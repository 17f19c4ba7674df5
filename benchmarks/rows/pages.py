"""What is only read."""

from benchmarks.rows.actions import FIGHT, RICH
from benchmarks.rows.row import MAIN_PAGE, get, pages

MONSTERS = {"name": "monsters"}

ROWS = [
    get("recap"),  # First, while the evening is of a usual length.
    get("sheet", name="open a sheet", aim=MAIN_PAGE),
    get("campaign", name="open the party board", who="gm", aim=MAIN_PAGE),
    get("campaign", name="the board's live redraw", who="gm", redraw=True),
    get("campaign", name="the party, for a player"),
    # A sheet
    *pages("journal party crystals gear shop forge allies manage catch_up shared_sheet"),
    *pages("rest_panel assist_panel hit_panel consequence_panel samples_panel find_panel"),
    *pages("bux_panel write_skill recruit create draft veteran"),
    *pages("figures grant_panel", who="gm"),
    get("roll_panel", {"action": "roll", "skill": "melee"}),
    get("level_panel", scene=[RICH]),
    get("skill_panel", {"skill": "sorcerex/icicle"}),
    get("class_map", {"goal": "hunter"}),
    get("gear_panel", {"item": "potion"}),
    get("ware_panel", {"item": "basic-weapon"}),
    get("forge_price", {"weapon.die": 8, "weapon.elements": "fire"}),
    # A fight
    get("sheet", name="open a sheet in a fight", scene=[FIGHT], aim=MAIN_PAGE),
    get("campaign", name="open the board in a fight", who="gm", scene=[FIGHT], aim=MAIN_PAGE),
    get("fight_tab", scene=[FIGHT]),
    get("fight", who="gm", scene=[FIGHT]),
    get("display", name="the display in a fight", scene=[FIGHT]),
    get("use_panel", {"action": "attack"}, scene=[FIGHT]),
    get("approach_panel", {"enemy": "$enemy"}, scene=[FIGHT]),
    get("enemy_panel", {"id": "$enemy"}, who="gm", scene=[FIGHT]),
    get("commands_panel", who="gm", scene=[FIGHT]),
    get("ending_panel", who="gm", scene=[FIGHT]),
    get("lineup_panel", {"q": "dragon", "more": "dark-wolf"}, who="gm"),
    get("api:fights/<id>", scene=[FIGHT], at={"fights": "$fight"}),
    # The table
    *pages("campaign_log display"),
    *pages("campaign_settings invite gm_notes new_handout", who="gm"),
    get("campaign_log", {"character": "$friend"}, name="one character's log"),
    get("board_panel", name="the board's item panel", who="gm", at={"name": "item"}),
    get("board_panel", name="the board's damage panel", who="gm", at={"name": "hit"}),
    # The site
    *pages("home account password make_token personal_link trash imports new_campaign"),
    *pages("compendium campaign_compendium print_shop campaign_print_shop"),
    *pages("login signup healthz", who="nobody"),
    get("home", name="the front page", who="nobody"),
    get("search", {"q": "fire"}),
    get("compendium_section", at=MONSTERS),
    get("compendium_entry", at=MONSTERS | {"slug": "dark-wolf"}),
    # The API
    *pages("api:openapi.json api:character.schema.json api:catalog api:trash"),
    *pages("api:characters api:characters/<id> api:characters/<id>/options"),
    *pages("api:characters/<id>/events api:campaigns/<id>/events"),
    *pages("api:campaigns api:campaigns/<id> api:campaigns/<id>/members"),
    get("api:characters/<id>/road/<goal>", at={"goal": "hunter"}),
]
