"""A character's PDF, read back."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

from rules.book import book
from rules.engine.content import Skill
from rules.engine.state import Stack
from sheets.access import seat_beside
from sheets.models import Character, Picture
from sheets.print.documents import Press
from sheets.transfer.characters import export_character, import_character, read_upload
from tests.factories import do, make_campaign, make_character

ALLY = {"name": "Sprocket", "stats": {"grace": 6, "intellect": 4, "might": 2, "spirit": 0}}


@pytest.fixture
def printed(fetch, client_for, player):
    def printed(character, **query):
        return fetch(client_for(player), f"/characters/{character.pk}/pdf/", **query)

    return printed


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_new_character_fits_one_page_and_can_be_played_from(printed, player, paper, size):
    mira = make_character(player, hp=14, skills={"melee": 3}, description="A knight. " * 30)
    pdf = printed(mira, paper=paper)
    (page,) = pdf.pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    pdf.says("Mira", "Level 1 Knight", "14 / 20", "17 / 17", "Might 10", "Melee +3", "Disarm")
    pdf.says("Short Sword d8", "Potion", "18+ Success", "10–17 Minor Success", "9 or less Fail")
    pdf.says("Poison Resilience You lose d4 HP", "Scared Willpower You lose d4 SP")


def test_fonts_are_embedded(printed, player):
    fonts = printed(make_character(player)).pages[0]["/Resources"]["/Font"].values()
    faces = [font.get_object()["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts]
    assert all("/FontFile2" in face for face in faces)
    assert {re.search("Figtree|Marcellus|$", face["/FontName"])[0] for face in faces} == {
        "Figtree",
        "Marcellus",
    }


@pytest.mark.parametrize("slug", book().classes)
def test_every_class_prints_its_skills_its_tree_and_its_cards(printed, player, slug):
    master = make_character(player, None, f"{slug}/*")
    skills = book().classes[slug].skills
    for pages in ("sheet", "crystals", "cards"):
        pdf = printed(master, pages=pages, paper="letter")
        pdf.says(*(skill.name for skill in skills))
        pdf.says(*(f"{skill.cost} SP" for skill in skills if skill.cost))
    assert len(printed(make_character(player, None, slug), paper="letter").pages) == 1


def test_a_veteran_flows_onto_further_pages(printed, player):
    gear = [Stack(name=f"Relic {n}!", note="Old and heavy. " * (n % 9)) for n in range(60)]
    deeds = [Skill(name=f"Deed {n}!", note="Hard won. " * n) for n in range(25)]
    lines = [f"Line {n} of the saga." for n in range(400)]
    veteran = make_character(
        player, None, "knight/*", "monk/*", "sorcerex/*",
        level=50, gear=gear, custom_skills={each.slug: each for each in deeds},
        notes="\n".join(lines),
    )  # fmt: skip
    pdf = printed(veteran)
    assert len(pdf.pages) > 3
    pdf.says("Level 50", *lines, *(each.name for each in (*gear, *deeds)))
    assert_within_margins(pdf)


def test_no_row_is_cut_across_pages(printed, player):
    notes = [f"From{n}x {'long and winding ' * (8 + n % 7)}To{n}x" for n in range(60)]
    gear = [Stack(name=f"Relic {n}", note=note) for n, note in enumerate(notes)]
    pages = [page.extract_text() for page in printed(make_character(player, gear=gear)).pages]
    begun, ended = ([re.findall(rf"{word}(\d+)x", p) for p in pages] for word in ("From", "To"))
    assert begun == ended
    assert sum(map(len, begun)) == 60 > max(map(len, begun))


def assert_within_margins(pdf):
    for page in pdf.pages:
        places = []
        page.extract_text(
            visitor_text=lambda text, matrix, *_, seen=places: text.strip() and seen.append(matrix)
        )
        right, top = page.mediabox.width - 30, page.mediabox.height - 30
        assert all(30 < x < right and 20 < y < top for *_, x, y in places)


def test_an_unbroken_word_wraps(printed, player):
    wide = make_character(player, name="W" * 60, notes="M" * 900)
    text = printed(wide).pages[0].extract_text()
    assert text.count("M") >= 900
    assert max(line.count("M") for line in text.splitlines()) < 80


def test_a_double_barrelled_name_breaks_only_at_its_hyphen(printed, player):
    name = "Seraphina Aurelia von Hohenzollern-Sigmaringen the Unready"
    lines = printed(make_character(player, name=name)).pages[0].extract_text().splitlines()
    assert lines[1].startswith("Sigmaringen")


@pytest.mark.parametrize("name", ["Zoë Łukasiewicz", "Nguyễn", "Αθηνά", "Мирослава Їжак"])
def test_latin_greek_and_cyrillic_names_print(printed, player, name):
    printed(make_character(player, name=name)).says(name)


@pytest.mark.parametrize(
    "name", ["👩‍👩‍👧 🐉" * 5, "武士", "محارب", "\u202eabc", "\U0010fffd", "\u200b", "\ufeff"]
)
def test_no_character_makes_printing_fail(printed, player, name):
    odd = make_character(player, name=name, notes=name, gear=[Stack(name=name)])
    printed(odd, pages=["sheet", "crystals", "cards"]).says("Level 1 Knight")


def test_text_is_never_markup(client_for, printed, player):
    name = '#panic("x") *b* $y$ ] <a>/../\\'
    odd = make_character(player, name=name, notes='= Title\n#read("look.json") // `raw`')
    printed(odd).says(name, "= Title", '#read("look.json") // `raw`')
    response = client_for(player).get(f"/characters/{odd.pk}/pdf/")
    assert response["Content-Disposition"] == 'inline; filename="panic x b y a.pdf"'


def test_gear_counts_in_the_printed_bonus(printed, player):
    printed(make_character(player, items=["welders-gloves"])).says("Tinker +1 with +1 Welder")


def test_an_ally_follows_its_leader_and_rolls_its_stats(printed, player):
    mira = make_character(player)
    do(player, mira, "recruit", **ALLY)
    pdf = printed(mira)
    assert pdf.bookmarks == ["Mira", ["Sprocket"]]
    pdf.says("Ally of Mira", "Shoot +6")
    printed(Character.objects.get(name="Sprocket")).says("Ally of Mira")


@pytest.mark.parametrize(("ink", "mode"), [("colour", "RGB"), ("saving", "L")])
def test_a_portrait_prints(printed, player, ink, mode):
    file, mira = BytesIO(), make_character(player)
    Image.new("RGBA", (64, 64), "#f008").save(file, "WEBP")
    Character.objects.update(portrait=Picture.objects.create(webp=file.getvalue()))
    assert [each.image.mode for each in printed(mira, ink=ink).pages[0].images] == [mode]


@pytest.mark.parametrize(("ink", "coloured"), [("colour", True), ("saving", False)])
def test_ink_saving_pages_have_no_colour(printed, player, ink, coloured):
    pdf = printed(make_character(player), ink=ink, pages=["sheet", "crystals", "cards", "rules"])
    for page in pdf.pages:
        paints = [
            values
            for values, operator in page.get_contents().operations
            if operator.lower() in (b"scn", b"rg")
        ]
        assert any(len(set(values)) > 1 for values in paints) == coloured


def test_importing_the_pdf_restores_the_character_as_printed(printed, player):
    mira = make_character(player, None, "knight/parry", hp=7, notes="The duke did it.")
    file = export_character(seat_beside(player, mira.pk), mira.pk)
    pdf = printed(mira)
    do(player, mira, "adjust", pool="hp", by=5)
    assert json.loads(pdf.attachments["character.json"][0]) == json.loads(json.dumps(file))
    played = import_character(player, read_upload(pdf.data))
    restored = played.seat.character(played.event.actor)
    assert (restored.hp, restored.notes) == (7, "The duke did it.")


def test_notes_print_only_for_their_owner_and_the_gm(fetch, client_for, gm, player, teammate):
    mira = make_character(player, make_campaign(gm, player, teammate), notes="I am the heir.")
    for viewer, may_read in ((player, True), (gm, True), (teammate, False)):
        pdf = fetch(client_for(viewer), f"/characters/{mira.pk}/pdf/")
        assert pdf.holds("I am the heir.") == may_read
        assert (b"the heir" in pdf.attachments["character.json"][0]) == may_read


def test_the_api_prints_for_those_who_may_see(fetch, api_for, player, outsider):
    address = f"/api/v1/characters/{make_character(player).pk}/pdf"
    fetch(api_for(player), address, paper="letter", pages="crystals").says("1 of 8 skills")
    assert api_for(outsider).get(address).status_code == 404
    assert api_for(player).get(address, {"paper": "scroll"}).status_code == 422


def test_paper_is_remembered_and_checked(fetch, client_for, player):
    client, address = client_for(player), f"/characters/{make_character(player).pk}/pdf/"
    fetch(client, address, paper="letter")
    assert fetch(client, address).pages[0].mediabox.width == 612
    refused = client.get(address, {"paper": "scroll"})
    assert refused.status_code == 400
    assert "letter" in refused.text


def test_several_can_print_at_once():
    def item(slug):
        return Press().printable(book(), "items", [slug]).pdf()

    slugs = list(book().items)[:8]
    with ThreadPoolExecutor(4) as threads:
        at_once = list(threads.map(item, slugs))
    assert [len(each) for each in at_once] == [len(item(slug)) for slug in slugs]
