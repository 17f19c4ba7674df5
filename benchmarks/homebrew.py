"""The rows of the compendium and of homebrew, in a campaign with 2,000 monsters of its own."""

from contextlib import closing
from dataclasses import replace
from itertools import count

from benchmarks.rows import ANY_PAGE, MAIN_PAGE, Row, Target, page
from benchmarks.timing import Call, Link
from benchmarks.world import World

MONSTERS = 2000
_edition = count(1)
_stocked: set[str] = set()


def importing(world: World) -> Call:
    """Every monster differs from the last time, so that all are stored again."""
    armor = next(_edition)
    attacks = '"Bite: 1d8+1 Fire damage. Causes Burn.\nRoar: Causes Scared."'
    lines = [f"Beast {n},{n % 30 + 1},{armor},Fire,Animal,Cave,{attacks}" for n in range(MONSTERS)]
    text = "\n".join(["Name,HP,Armor,Elements,Types,Habitats,Attacks", *lines])
    part = 'Content-Disposition: form-data; name="file"; filename="beasts.csv"'
    body = f"--edge\r\n{part}\r\n\r\n{text}\r\n--edge--\r\n".encode()
    headers = world.api(world.gm).headers | {"Content-Type": "multipart/form-data; boundary=edge"}
    return Call(f"/api/v1/campaigns/{world.campaign}/content", headers, body)


def stocked(row: Row) -> Row:
    def call(world: World) -> Call:
        if world.campaign not in _stocked:
            _stocked.add(world.campaign)
            with closing(Link(world.port)) as link:
                link.fetch(importing(world))
        return row.call(world)

    return replace(row, name=f"{MONSTERS:,} homebrew: {row.name}", call=call)


def sending(name: str, route: str, aim: Target = ANY_PAGE) -> Row:
    def call(world: World) -> Call:
        fields = {"name": f"Imp {next(_edition)}", "hp": 5}
        return world.post(world.gm, world.url(route, key="monster"), fields)

    return Row(name, route, call, aim)


HOMEBREW_ROWS = [
    stocked(row)
    for row in (
        page("open a sheet", "sheet", aim=MAIN_PAGE),
        page("list the homebrew", "homebrew", gm=True),
        page("find an entry", "homebrew", "?q=19", gm=True),
        page("search", "campaign_search", "?q=be", gm=True),
        page("list monsters", "campaign_section", gm=True, name="monsters"),
        page(
            "filter monsters",
            "campaign_section",
            "?type=animal&order=strongest",
            gm=True,
            name="monsters",
        ),
        page("list items", "campaign_section", name="items"),
        page("read a class", "campaign_entry", name="classes", slug="protector"),
        page("read a term", "campaign_entry", gm=True, name="terms", slug="burn"),
        page("explain a term", "explain", slug="burn"),
        page("a blank form", "homebrew_new", gm=True, key="monster"),
        page("a row of a form", "homebrew_row", "?list=effects", gm=True, key="rider"),
        page("edit a monster", "homebrew_edit", gm=True, kind="monsters", slug="beast-7"),
        page("copy a class", "homebrew_copy", gm=True, kind="classes", slug="protector"),
        page("API: the catalog", "/api/v1/campaigns/<id>/catalog", gm=True, aim=None),
        page("export a workbook", "homebrew_export", gm=True, aim=None, name="homebrew.xlsx"),
        sending("preview a form", "homebrew_preview"),
        sending("save a monster", "homebrew_save"),
        Row("API: import them all", "/api/v1/campaigns/<id>/content", importing, None),
    )
]
