"""Downloads and imports, and the files that other rows send."""

from functools import cache
from io import BytesIO
from itertools import count

from PIL import Image

from benchmarks.rows.row import get, pages, post
from benchmarks.world import World

MONSTERS = 2000
_edition = count(1)


@cache
def _photo() -> bytes:
    swirl = Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 50).resize((4000, 3000))
    swirl.convert("RGB").save(file := BytesIO(), "JPEG")
    return file.getvalue()


def photo(world: World) -> tuple[str, bytes]:
    return "photo.jpeg", _photo()


def bare_photo(world: World) -> tuple[str, bytes]:
    return "", _photo()


def character_file(world: World) -> tuple[str, bytes]:
    return "character.json", get("character_file")(world)


def campaign_file(world: World) -> tuple[str, bytes]:
    return "campaign.json", get("campaign_file", who="gm")(world)


def bestiary(world: World) -> tuple[str, bytes]:
    """Every monster differs from the last time, so that all are stored again."""
    armor = next(_edition)
    attacks = '"Bite: 1d8+1 Fire damage. Causes Burn.\nRoar: Causes Scared."'
    lines = [f"Beast {n},{n % 30 + 1},{armor},Fire,Animal,Cave,{attacks}" for n in range(MONSTERS)]
    text = "\n".join(["Name,HP,Armor,Elements,Types,Habitats,Attacks", *lines])
    return "beasts.csv", text.encode()


ROWS = [
    *pages("character_file account_file", aim=None),
    *pages("campaign_file api:campaigns/<id>/file", who="gm", aim=None),
    post("import_character", aim=None, upload=character_file),
    post("import_campaign", aim=None, who="gm", upload=campaign_file),
    post("api:campaign-files", aim=None, who="gm", upload=campaign_file),
]
