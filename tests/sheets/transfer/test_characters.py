import json
from base64 import b64decode, b64encode
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from rules.book import book
from rules.engine.content import CharacterClass, Content, Item
from rules.engine.dice import Dice
from rules.engine.refusals import Refusal
from rules.engine.resolve import resolve
from sheets.models import Character
from sheets.transfer.character_file import CharacterFile
from sheets.transfer.character_state import to_file, to_state
from sheets.transfer.characters import export_character, import_character, read_upload
from sheets.transfer.documents import validate
from tests.actions import random_action
from tests.documents import assert_holds
from tests.heroes import Table, hero

SAMPLES = Path(__file__).parent / "samples"
SHORT = {
    "name": "Tessa",
    "stats": {"grace": 7, "intellect": 1, "might": 10, "spirit": 4},
    "crystals": [{"class": "knight"}],
}


def read(data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return to_state(validate(CharacterFile, read_upload(data), "character"), book())


def file_of(states):
    return to_file(states[0], states[1:])


@given(st.integers(0, 10**6))
def test_a_played_character_exports_and_imports_equal(seed):
    source, game = Random(seed), Table(hero("sorcerex/*", "monk", bux=300, xp=9)).game
    (key,) = game.characters
    for _ in range(40):
        actor = source.choice(list(game.characters.values()))
        with suppress(Refusal):
            game = resolve(game, random_action(source, game, actor), [actor.id], Dice(source))
    original = game.characters[key]
    file = to_file(original, game.allies_of(original))
    copy, *allies = read(file)
    assert file_of([copy, *allies]) == file
    assert (copy.gear, copy.marks, copy.skills) == (original.gear, original.marks, original.skills)
    assert copy.id != original.id


def test_homebrew_travels_with_its_character():
    tides = CharacterClass(name="Tidecaller", skills=[{"name": "Ebb"}])
    catalog = book().plus(Content(classes=[tides], items=[Item(name="Pearl", price=4)]))
    source = SHORT | {"crystals": [{"class": "tidecaller"}], "items": [{"item": "pearl"}]}
    (copy,) = read(file_of(to_state(CharacterFile.model_validate(source), catalog)))
    assert copy.crystals["tidecaller"].homebrew == tides
    assert copy.gear["pearl"].homebrew.price == 4


def test_a_file_is_held_to_the_limits_and_not_to_the_prices():
    veteran = {"level": 4, "skills": {"melee": 6, "brawn": 2}, "hp": {"max": 50}, "bux": 900}
    (tessa,) = read(SHORT | veteran)
    assert (tessa.hp, tessa.skills["melee"], tessa.bux) == (50, 6, 900)


def test_a_file_typed_by_hand_reads_like_a_clean_one():
    typed = {
        "Name": " Tessa ",
        "Stats": {"Grace": 7.0, "Intellect": "1", "MIGHT": 10, "Spirit": 4},
        "Crystals": [{"Class": "Knight", "Skills": ["Double-Cut", "knight/parry"]}],
        "Items": [{"Item": "Potion+"}, {"Item": "potion-plus"}],
        "Statuses": ["Poison"],
        "Notes": None,
    }
    clean = SHORT | {
        "crystals": [{"class": "knight", "skills": ["disarm", "double-cut", "parry"]}],
        "items": [{"item": "potion-plus", "quantity": 2}],
        "statuses": ["poison"],
    }
    for encoding in ("utf-8-sig", "utf-16"):
        assert file_of(read(json.dumps(typed).encode(encoding))) == file_of(read(clean))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "not JSON"),
        (b'{"name": "Tessa",', "line 1"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (b"[1]", "not a Terra Machina character"),
        (b"%PDF-1.7 and no more", "PDF is damaged"),
        (b"[" * 100_000, "nested more than 32"),
        (b" " * (60 * 2**20 + 1), "limit of 60 MB"),
        (SHORT | {"notes": json.loads("[" * 40 + "]" * 40)}, "nested more than 32"),
        (SHORT | {"notes": "\ud800"}, "not text"),
        (SHORT | {"format": "terramachina.campaign"}, "not a character file"),
        (SHORT | {"version": 2}, "version 2"),
        (SHORT | {"skils": {}}, "skils"),
        (SHORT | {"skills": {"deduction": 2}}, "Intellect skills would total 2"),
        (SHORT | {"hp": {"current": 30, "max": 20}}, "HP must be from 0 to 20"),
        (SHORT | {"bux": -1}, "Bux must be"),
        (SHORT | {"items": [{"item": "moon"}]}, "no item called “moon”"),
        (SHORT | {"armor": [{"name": "Plate", "rating": 3}]}, "rating"),
        (SHORT | {"crystals": [{"class": "dragoon"}]}, "Dragoon needs Knight"),
        (SHORT | {"crystals": [{"class": "knight", "skills": ["earthquake"]}]}, "mastery"),
        (SHORT | {"crystals": [{"class": c} for c in list(book().classes)[:4]]}, "At most 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_bad_file_is_refused_with_its_cause(data, why):
    with pytest.raises(Refusal, match=why):
        read(data)


@pytest.mark.django_db
def test_a_portrait_travels_in_the_file(player):
    Image.new("RGB", (8, 8), "red").save(png := BytesIO(), "PNG")
    played = import_character(player, SHORT | {"portrait": b64encode(png.getvalue()).decode()})
    portrait = export_character(played.seat, played.event.actor)["portrait"]
    assert Image.open(BytesIO(b64decode(portrait))).size == (8, 8)


@pytest.mark.django_db
def test_the_kept_version_1_file_opens_whole(client_for, player):
    sample, client = (SAMPLES / "character-1.json").read_bytes(), client_for(player)
    client.post("/import/character/", {"file": SimpleUploadedFile("rook.json", sample)})
    row = Character.objects.get(leader=None)
    exported = json.loads(client.get(f"/characters/{row.pk}/file/").getvalue())
    assert_holds(exported, json.loads(sample))


def test_listed_weapons_and_armor_are_in_use_unless_the_file_says_otherwise():
    armor = [{"name": "Mail", "rating": 2}, {"name": "Cap", "rating": 1, "equipped": False}]
    weapons = [{"name": "Sabre", "kind": "sword", "die": 8}]
    (tessa,) = read(SHORT | {"armor": armor, "weapons": weapons})
    assert tessa.armor == 2
    assert "Sabre deals 7 damage" in Table(tessa).do("attack", 18, 7).told


def test_an_ally_at_0_hp_arrives_dead():
    fang = {"name": "Fang", "stats": SHORT["stats"], "hp": {"current": 0}}
    assert read(SHORT | {"allies": [fang]})[1].standing == "dead"


def test_a_homebrew_class_keeps_slugs_of_its_own_spelling():
    skills = [
        {"slug": "Hum", "name": "Hum"},
        {"slug": "war_song", "name": "Song", "requires": "Hum"},
    ]
    bard = {"slug": "sky_bard", "name": "Bard", "skills": skills}
    crystal = {"class": "sky_bard", "skills": ["Hum", "war_song"], "homebrew": bard}
    (tessa,) = read(file_of(read(SHORT | {"crystals": [crystal]})))
    assert tessa.crystals["sky_bard"].skills == ("Hum", "war_song")
