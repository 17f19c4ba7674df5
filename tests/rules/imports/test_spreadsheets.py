import io
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from rules.book import book
from rules.describe import describe
from rules.engine.content import Boss, Content, Form, Monster
from rules.engine.refusals import Refusal
from rules.imports.packs import read_file, write_pack
from rules.imports.spreadsheets import write_csv, write_xlsx

CSV = (
    'Name,HP,Armor,Elements,Types,Attacks\nSlag Imp,7,1,"Fire, Dark",Monster,Poke — 1d4−1 damage.\n'
)
IMP = Monster(
    name="Slag Imp",
    hp=7,
    armor=1,
    elements=("fire", "dark"),
    types=("monster",),
    attacks=[{"name": "Poke", "dice": "d4-1"}],
)


def read(data, **known):
    return read_file(data.encode() if isinstance(data, str) else data, Content(**known))


def said(remarks):
    return [str(remark) for remark in remarks]


def xlsx(**sheets):
    workbook, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("−", "-").encode("cp1252"),
        "My bestiary, part 2\n\n" + CSV + ",,,,,\n",
        "MOVES;defence;Max. Hit Points;Monster Name;Enemy Type;element\n"
        "Poke: 1d4-1;1,0;7 HP;Slag Imp;monsters;fire / shadow\n",
        "Name\tHP\tArmor\tElement 1\tElement 2\tType\tAttack\tDamage\tWeaknesses\n"
        "Slag Imp\t7\t1\tFire\tDark\tMonster\tPoke\t1d4-1\tNone\n",
    ],
)
def test_a_csv_is_read_as_people_keep_it(data):
    reading = read(data)
    assert (reading.content.monsters, reading.problems, reading.warnings) == ((IMP,), [], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Fée", "Über-Käfer", "Pirate’s “Niño”", "™®©"])
def test_the_shortest_file_keeps_its_accents(name, encoding):
    (monster,) = read(f"Name,HP\n{name},3\n".encode(encoding)).content.monsters
    assert monster.name == name


def test_every_sheet_of_a_workbook_is_read():
    reading = read(
        xlsx(
            Plans=[["Buy snacks"]],
            Caves=[["Cave folk"], [], ["Name", "HP", "Artist"], ["Grub", 3.0, "me"]],
            Weapons=[["Name", "Damage", "Cost"], ["Frostbrand", "1d8+1 Ice damage", 21]],
        )
    )
    assert [(m.name, m.hp) for m in reading.content.monsters] == [("Grub", 3)]
    assert describe(reading.content.items[0]) == "One-handed melee weapon: d8+1 Ice damage."
    assert [(each.sheet, each.row) for each in reading.warnings] == [("Plans", None), ("Caves", 3)]


def test_further_attacks_may_follow_on_rows_of_their_own():
    (imp,) = read(CSV + ",,,,,Spit: 1d6 damage\n").content.monsters
    assert [attack.name for attack in imp.attacks] == ["Poke", "Spit"]


def test_each_problem_gives_its_row_and_column():
    reading = read(
        "Title\nName,Health,Type\nA,lots,\nB,5,Demon\nC,,Mob\n,4,\nD,10000,\nb,5,\nE,5,Mob,Human\n"
    )
    assert {(each.row, each.column) for each in reading.problems} == {
        (3, "Health"), (4, "Type"), (5, "Health"), (6, "Name"), (7, "Health"), (8, "Name"), (9, ""),
    }  # fmt: skip
    assert "Row 3, column Health: “lots” is not a whole number." in said(reading.problems)


def test_wording_kept_as_a_note_is_flagged():
    reading = read("Name,HP,Attacks\nImp,3,Hex: 1d4 damage. Steals a shoe.\n")
    assert reading.content.monsters[0].attacks[0].note == "Steals a shoe."
    assert said(reading.warnings) == [
        "Row 2, column Attacks: In Hex, “Steals a shoe.” is not automated. It is kept as a note."
    ]


def test_an_update_keeps_what_the_spreadsheet_cannot_say():
    boss = Boss(kind="transformer", forms=[Form(name="Slag Lord", hp=30)])
    known = IMP.model_copy(update={"slug": "old-name", "boss": boss})
    (imp,) = read("Name,HP\nSlag Imp,9\n", monsters=[known]).content.monsters
    assert imp == known.model_copy(update={"hp": 9})


def test_a_newcomer_never_replaces_an_entry_that_once_had_its_name():
    renamed = IMP.model_copy(update={"name": "Cinder Imp"})
    assert read(CSV, monsters=[renamed]).content.monsters[0].slug == "slag-imp-2"


@pytest.mark.parametrize(
    ("text", "like"),
    [
        ("Restores 10 HP", "potion"),
        ("heals d10 HP and d10 SP", "tincture"),
        ("Cures Poison.", "antidote"),
        ("Epic Roll on the next Brawn roll", "steroid"),
        ("Prevents Numb 2 times", "boneguard"),
        ("1d6 Holy dmg", "saintly-grenade"),
        ("Revives", "lazarus-tonic"),
        ("Gives +1 to Tinker", "welders-gloves"),
    ],
)
def test_an_items_description_is_read_as_its_effect(text, like):
    (item,) = read(f"Item,Description,Cost (bux)\nThing,{text},4\n").content.items
    listing = {"name": "Thing", "slug": "thing", "price": 4}
    assert item == book().items[like].model_copy(update=listing)


def test_an_item_of_the_book_is_passed_over_unless_it_differs():
    reading = read("Name,Price\nPotion,10\nJerky,1\nRope,2\n")
    assert [item.name for item in reading.content.items] == ["Rope"]
    assert [each.row for each in reading.warnings] == [2]
    assert said(reading.problems) == [
        "Row 3, column Name: The book already has Jerky. Rename yours."
    ]


@pytest.fixture(scope="module")
def everything():
    items = [
        item.model_copy(update={"name": f"My {item.name}", "slug": f"my-{item.slug}"})
        for item in book().items.values()
    ]
    return Content(monsters=list(book().monsters.values()), items=items)


def test_exported_monsters_are_imported_unchanged(everything):
    for data in (write_xlsx(everything), write_csv(everything, "monsters")):
        assert read(data).content.monsters == everything.monsters


def test_importing_an_export_into_its_own_campaign_changes_nothing(everything):
    assert read_file(write_xlsx(everything), everything).content == everything


def test_exported_text_never_runs_as_a_formula():
    content = Content(monsters=[Monster(name="=1+1", hp=1)])
    assert b"\n'=1+1," in write_csv(content, "monsters")
    assert read(write_csv(content, "monsters")).content == content
    assert load_workbook(io.BytesIO(write_xlsx(content)))["Monsters"]["A2"].data_type == "s"


def test_a_pack_file_holds_everything(everything):
    content = everything.model_copy(update={"classes": tuple(book().classes.values())})
    assert read(write_pack(content)).content == content


def zipped(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "empty"),
        (b"milk,eggs\n1,2\n", "Monsters need Name and HP"),
        (b'Name,HP\n"Imp,3\nOgre,9\n', "Row 2: a quotation mark"),
        (b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "Save it as xlsx or CSV"),
        ("Name,HP".encode("utf-16")[:-1], "Save it as xlsx or CSV"),
        (zipped(10), "Save it as xlsx or CSV"),
        (zipped(21 * 2**20), "too large"),
        (b'{"name": "Mira"}', "not a homebrew pack"),
        (b'{"monsters": [{"name": "Imp"}]}', "monsters › 1 › hp"),
        (b'{"monsters": ' + b"[" * 5000, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_with_the_reason(data, why):
    with pytest.raises(Refusal, match=why):
        read(data)


def test_a_table_without_names_stops_the_whole_workbook():
    reading = read(
        xlsx(A=[["HP", "Armor", "Types"], [3, 1, "Mob"]], B=[["Name", "HP"], ["Imp", 4]])
    )
    assert said(reading.problems) == ["Sheet “A”, row 1: A Name column is missing."]


def test_a_character_that_xml_forbids_does_not_spoil_a_workbook():
    content = Content(monsters=[Monster(name="Imp\uffff", hp=1)])
    assert read(write_xlsx(content)).content.monsters[0].name == "Imp"
