"""The compendium and homebrew, in a campaign with 2,000 monsters of its own."""

from dataclasses import replace

from benchmarks.rows.files import MONSTERS, bestiary
from benchmarks.rows.preparing import WITH_MONSTERS
from benchmarks.rows.row import MAIN_PAGE, Row, delete, get, once, pages, post

CONTENT = "api:campaigns/<id>/content"
IMPORT = post(CONTENT, who="gm", aim=None, upload=bestiary)
FORM, IMP = {"key": "monster"}, {"name": "Imp $serial", "hp": 5}
BEAST, SHELF = {"kind": "monsters", "slug": "beast-7"}, {"name": "monsters"}
REMOVE = post("homebrew_remove", who="gm", at=BEAST, origin="homebrew")
RESTORE = replace(REMOVE, route="homebrew_restore")
STOCK = once(IMPORT)


def stocked(row: Row) -> Row:
    return replace(row, name=f"{MONSTERS:,} homebrew: {row}", given=[STOCK, *row.given])


ROWS = [
    stocked(row)
    for row in (
        get("sheet", aim=MAIN_PAGE),
        *WITH_MONSTERS,
        *pages("homebrew homebrew_import", who="gm"),
        get("homebrew", {"q": 19}, name="find an entry", who="gm"),
        get("campaign_search", {"q": "be"}, who="gm"),
        get("campaign_section", name="list monsters", who="gm", at=SHELF),
        get(
            "campaign_section",
            {"type": "animal", "order": "strongest"},
            name="filter monsters",
            who="gm",
            at=SHELF,
        ),
        get("campaign_section", name="list items", at={"name": "items"}),
        get("campaign_entry", name="read a class", at={"name": "classes", "slug": "protector"}),
        get("campaign_entry", name="read a term", who="gm", at={"name": "terms", "slug": "burn"}),
        get("explain", at={"slug": "burn"}),
        get("homebrew_new", who="gm", at=FORM),
        get("homebrew_row", {"list": "effects"}, who="gm", at={"key": "rider"}),
        get("homebrew_edit", who="gm", at=BEAST),
        get("homebrew_copy", who="gm", at={"kind": "classes", "slug": "protector"}),
        post("homebrew_preview", IMP, who="gm", at=FORM),
        post("homebrew_save", IMP, who="gm", at=FORM),
        replace(REMOVE, then=[RESTORE]),
        replace(RESTORE, given=[REMOVE]),
        delete(f"{CONTENT}/<kind>/<slug>", who="gm", at=BEAST, then=[RESTORE]),
        *pages(f"api:campaigns/<id>/catalog {CONTENT}", who="gm", aim=None),
        get("homebrew_export", who="gm", aim=None, at={"name": "homebrew.xlsx"}),
        post("homebrew_check", who="gm", aim=None, upload=bestiary),
        post("homebrew_take", who="gm", aim=None, upload=bestiary),
        IMPORT,
    )
]
