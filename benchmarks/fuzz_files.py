"""Damages real files and imports them: each must be taken or refused, never crash or hang."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from io import BytesIO
from random import Random
from typing import Any
from zipfile import ZipFile

from PIL import Image

from benchmarks.rows.actions import FIGHT, RECRUIT, borrow
from benchmarks.rows.homebrew import CONTENT
from benchmarks.rows.row import get, post
from benchmarks.site import Refused
from benchmarks.world import World

Damage = Callable[[Random, bytes], bytes]

ODD_VALUES: list[Any] = [
    *(None, True, -1, 0, 2**31, 10**30, 1.5, float("nan"), [], {}, [[]], [None], {"": None}),
    *("", " ", "\0", "\ud800", "<b>=1+1", "9999d9999", "knight", "../x", "x" * 100_000),
]
BEASTS = b'Name,HP,Armor,Elements,Attacks\nImp,5,1,Fire,"Bite: 1d8+1 Fire damage. Causes Burn."\n'


def in_bytes(source: Random, file: bytes) -> bytes:
    start = source.randrange(len(file))
    filling = source.choice([b"", b"9" * 12, b'"', b"-", source.randbytes(4), file[:start]])
    return file[:start] + filling + file[start + source.choice([0, 1, 4, len(file)]) :]


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def in_json(source: Random, file: bytes) -> bytes:
    """One value goes missing, is odd, or is another from the same file."""
    document = json.loads(file)
    (holder, key), (other, other_key) = source.sample(list(_places(document)), 2)
    match source.randrange(4):
        case 0:
            del holder[key]
        case 1:
            holder[key] = json.loads(json.dumps(other[other_key]))
        case _:
            holder[key] = source.choice(ODD_VALUES)
    return json.dumps(document).encode()


def in_zip(source: Random, file: bytes) -> bytes:
    with ZipFile(BytesIO(file)) as whole, ZipFile(damaged := BytesIO(), "w") as copy:
        victim = source.choice(whole.namelist())
        for name in whole.namelist():
            part = whole.read(name)
            copy.writestr(name, in_bytes(source, part) if name == victim else part)
    return damaged.getvalue()


def send(world: World, route: str, name: str, content: bytes) -> bytes:
    return post(route, who="gm", upload=lambda _: (name, content))(world)


def originals(world: World) -> Iterator[tuple[str, str, bytes, Damage]]:
    """The route, the name, the content and the kind of damage."""

    def download(route: str, **at: str) -> bytes:
        return get(route, who="gm", at=at)(world)

    for step in (RECRUIT, borrow("knight", "parry"), FIGHT):
        step(world)
    send(world, CONTENT, "beasts.csv", BEASTS)
    yield "import_character", "character.json", download("character_file"), in_json
    yield "import_character", "sheet.pdf", download("character_pdf"), in_bytes
    yield "import_campaign", "campaign.json", download("campaign_file"), in_json
    yield CONTENT, "pack.json", download(CONTENT), in_json
    yield CONTENT, "homebrew.xlsx", download("homebrew_export", name="homebrew.xlsx"), in_zip
    yield CONTENT, "beasts.csv", BEASTS, in_bytes
    for kind in ("jpeg", "png", "webp", "gif"):
        Image.linear_gradient("L").resize((16, 16)).save(picture := BytesIO(), kind)
        yield "change_portrait", f"portrait.{kind}", picture.getvalue(), in_bytes


def fuzz_files(world: World, rounds: int, seed: int) -> dict[str, Counter[str]]:
    """How each file's damaged copies fared: taken, refused or crashed."""
    source, fates = Random(seed), {}
    for route, name, content, damage in list(originals(world)):
        fates[name] = Counter[str]()
        send(world, route, name, content)
        for _ in range(rounds):
            try:
                send(world, route, name, damage(source, content))
                fates[name]["taken"] += 1
            except Refused as refusal:
                fates[name]["crashed" if refusal.status >= 500 else "refused"] += 1
    return fates
