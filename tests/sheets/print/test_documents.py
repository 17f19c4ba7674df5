"""The party's file, scenarios, cards and blank sheets, read back."""

import pytest

from rules.book import book
from rules.engine.content import CharacterClass, Content, Monster
from rules.models import Pack
from sheets import limits
from sheets.models import Campaign
from sheets.transfer.preparations import Preparations, import_preparations
from tests.factories import do, make_campaign, make_character


@pytest.fixture
def campaign(gm, player):
    return make_campaign(gm, player)


def add_homebrew(campaign, **content):
    pack = Pack.objects.create()
    pack.put(Content(**content))
    Campaign.objects.filter(pk=campaign.pk).update(pack=pack, pack_revision=pack.revision)


def test_the_party_file_has_an_overview_and_bookmarks(fetch, client_for, gm, player, campaign):
    names = [f"Hero {n}" for n in range(12)]
    for name in names:
        make_character(player, campaign, name=name)
    do(gm, campaign, "stock", item="potion", quantity=3)
    pdf = fetch(client_for(gm), f"/campaigns/{campaign.pk}/pdf/", paper="letter")
    assert pdf.bookmarks == ["Party overview", *names]
    assert len(pdf.pages) == 13
    # Each has 20 HP, 17 SP and a d8 sword.
    for phrase in ("Partypower540", "3×Potion", *(name.replace(" ", "") for name in names)):
        assert phrase in pdf.texts[0]


def test_a_player_prints_the_party_without_its_secrets(fetch, client_for, gm, player, campaign):
    make_character(gm, campaign, notes="A traitor.")
    address = f"/campaigns/{campaign.pk}/pdf/"
    assert fetch(client_for(gm), address).holds("A traitor.")
    assert not fetch(client_for(player), address).holds("A traitor.")


def test_an_empty_party_says_so(client_for, gm, campaign):
    response = client_for(gm).get(f"/campaigns/{campaign.pk}/pdf/")
    assert response.status_code == 409
    assert "no characters to print" in response.text


@pytest.mark.parametrize("size", [0, 60])
def test_a_scenario_prints_for_the_gm_alone(fetch, client_for, gm, player, campaign, size):
    areas = [{"id": str(n), "name": f"Hall {n}!", "notes": f"Trap {n}."} for n in range(size)]
    ways = [{"start": str(n - 1), "end": str(n), "secret": n == 1} for n in range(1, size)]
    foes = [{"monster": "dark-wolf", "count": 3, "loot": [{"bux": 4}]}]
    prepared = Preparations(
        scenarios=[{"name": "The Mine", "goal": "Get out.", "areas": areas, "passages": ways}],
        encounters=[{"name": "Ambush", "area": "1", "foes": foes}] if size else [],
    )
    import_preparations(campaign, prepared)
    address = f"/campaigns/{campaign.pk}/scenarios/{campaign.scenarios.get().pk}/pdf/"
    pdf = fetch(client_for(gm), address)
    pdf.says("The Mine", "Get out.", *(area["notes"] for area in areas))
    if size:
        pdf.says("Ambush", "3 × Dark Wolf", "Loot: 4 bux", "Bite", "2. Hall 1! (secret)")
        the_map = "".join(pdf.texts).partition("secretpassage")[0]
        assert all(the_map.count(f"Hall{n}!") == 1 for n in range(size))
    assert client_for(player).get(address).status_code == 404


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("what", "phrases"),
    [
        ("character", ["Character sheet", "Diplomacy", "Minor Success", "Gain 1 XP"]),
        ("ally", ["Ally sheet", "d20 + stat", "Custom skills"]),
        ("blank-crystal", ["Crystal sheet", "Starts with"]),
        ("rules", ["Revive Roll", "Counterattack", "Enemy power", "Earth / Air"]),
    ],
)
def test_blanks_and_the_rules_are_one_page_for_anyone(fetch, client, what, phrases, paper):
    pdf = fetch(client, f"/print/{what}.pdf", paper=paper)
    assert len(pdf.pages) == 1
    pdf.says(*phrases)


def test_each_crystal_is_one_page(fetch, client):
    pdf = fetch(client, "/print/crystals.pdf", paper="letter", ink="saving")
    assert pdf.bookmarks == [each.name for each in book().classes.values()]
    assert len(pdf.pages) == len(book().classes)


@pytest.mark.parametrize("what", ["items", "monsters"])
def test_the_book_is_all_on_cards_nine_to_a_page(fetch, client, what):
    entries = getattr(book(), what).values()
    pdf = fetch(client, f"/print/{what}.pdf", paper="letter")
    pdf.says(*(each.name for each in entries))
    assert len(pdf.pages) == -(-len(entries) // 9)


def test_some_cards_can_be_chosen(fetch, client):
    pdf = fetch(client, "/print/skills.pdf", skills="knight")
    assert pdf.holds("Parry")
    assert not pdf.holds("Icicle")
    assert client.get("/print/skills.pdf", {"skills": "nobody"}).status_code == 409
    assert client.get("/print/nothing.pdf").status_code == 404


def test_a_monster_too_long_for_a_card_is_printed_whole(fetch, client_for, gm, player, campaign):
    attacks = [{"name": f"Blow {n}", "note": "It hurts. " * 90 + f"End {n}."} for n in range(12)]
    boss = {"kind": "transformer", "forms": [{"name": "True Form", "hp": 80}]}
    add_homebrew(campaign, monsters=[Monster(name="Duke", hp=40, attacks=attacks, boss=boss)])
    address = f"/campaigns/{campaign.pk}/print/monsters.pdf"
    pdf = fetch(client_for(gm), address, monsters="duke")
    pdf.says("Transformer", "True Form", "Form 2", *(f"End {n}." for n in range(12)))
    assert client_for(player).get(address, {"monsters": "duke"}).status_code == 409


def test_the_largest_homebrew_class_prints(fetch, client_for, gm, campaign):
    names = [f"{n} {'Long' * 14}" for n in range(24)]
    skills = [
        {"slug": str(n), "name": name, "requires": str(n - 1) if n else None, "note": "So. " * 200}
        for n, name in enumerate(names)
    ]
    add_homebrew(campaign, classes=[CharacterClass(name="Bard", skills=skills)])
    fetch(client_for(gm), f"/campaigns/{campaign.pk}/print/crystals.pdf", crystals="bard").says(
        *names
    )


def test_printing_is_rate_limited(client, db, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "PDFS", limits.Rate("PDFs", 1, minutes=1))
    assert [client.get("/print/ally.pdf").status_code for _ in range(2)] == [200, 429]
