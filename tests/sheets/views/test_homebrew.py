import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from sheets import access
from tests.factories import do, make_campaign, make_character

IMP = {"name": "Imp", "hp": 4}
BARD = {
    "name": "Bard",
    "skills": ["class-skill:0", "class-skill:1"],
    "skills.0.name": "Hum",
    "skills.0.effects": "restore:0",
    "skills.0.effects.0.amount": "3",
    "skills.0.effects.0.on": "success",
    "skills.1.name": "Sing",
}


class Workshop:
    def __init__(self, client, campaign):
        self.client, self.campaign = client, campaign

    def get(self, route, *args):
        return self.client.get(reverse(route, args=[self.campaign.pk, *args]))

    def post(self, route, *args, key=None, **fields):
        address = reverse(route, args=[self.campaign.pk, *args])
        return self.client.post(address, fields, headers={"Idempotency-Key": key} if key else {})

    def basis(self, kind, slug):
        page = BeautifulSoup(self.get("homebrew_edit", kind, slug).content, "html.parser")
        return {
            name: page.find("input", {"name": name})["value"] for name in ("editing", "version")
        }

    def edit(self, layout, kind, slug, **fields):
        response = self.post("homebrew_save", layout, **self.basis(kind, slug), **fields)
        assert response.status_code == 200, response.text

    @property
    def catalog(self):
        self.campaign.refresh_from_db()
        return self.campaign.catalog


@pytest.fixture
def shop(client_for, gm, player):
    return Workshop(client_for(gm), make_campaign(gm, player))


def state(user, row):
    return access.seat_beside(user, row.pk).character(row.pk)


def test_a_renamed_entry_keeps_its_slug(shop):
    shop.post("homebrew_save", "monster", **IMP)
    shop.edit("monster", "monsters", "imp", name="Greater Imp", hp=9)
    shop.post("homebrew_save", "monster", **IMP)
    names = {slug: shop.catalog.monsters[slug].name for slug in ("imp", "imp-2")}
    assert names == {"imp": "Greater Imp", "imp-2": "Imp"}


def test_a_name_in_use_is_refused_beside_its_field(shop):
    refusal = shop.post("homebrew_save", "item", name="potion").json()
    assert refusal == {
        "detail": "The item Potion exists already. Choose another name.",
        "field": "name",
    }


@pytest.mark.parametrize("hp", ["", "0", "x"])
def test_a_preview_says_what_is_still_wrong(shop, hp):
    assert "Not ready yet. HP:" in shop.post("homebrew_preview", "monster", hp=hp).text


def test_a_weapons_preview_gives_the_price_by_the_books_formula(shop):
    preview = shop.post("homebrew_preview", "arms", die=8, bonus=1, elements="ice").text
    assert f"at {8 + 10 + 3} bux" in preview


def test_a_repeated_save_acts_once(shop):
    assert [shop.post("homebrew_save", "monster", key="k", **IMP).status_code for _ in "12"] == [
        200
    ] * 2
    assert len(shop.catalog.monsters) == 92


def test_a_stale_form_asks_before_it_replaces_a_newer_version(shop):
    shop.post("homebrew_save", "monster", **IMP)
    stale = shop.basis("monsters", "imp")
    shop.edit("monster", "monsters", "imp", name="Imp", hp=9)
    assert "Question" in shop.post("homebrew_save", "monster", **stale, name="Imp", hp=5)
    assert shop.catalog.monsters["imp"].hp == 9
    shop.post("homebrew_save", "monster", **stale, name="Imp", hp=5, confirm="true")
    assert shop.catalog.monsters["imp"].hp == 5


def test_a_removed_entry_can_be_brought_back(shop):
    shop.post("homebrew_save", "monster", **IMP)
    shop.post("homebrew_remove", "monsters", "imp")
    assert "imp" not in shop.catalog.monsters
    assert "Bring back" in shop.get("homebrew").text
    shop.post("homebrew_restore", "monsters", "imp")
    assert shop.catalog.monsters["imp"].hp == 4


def test_a_sheet_follows_its_class_and_outlives_it(shop, gm, player, client_for):
    shop.post("homebrew_save", "class", **BARD)
    mira = make_character(player, shop.campaign, hp=1)
    do(gm, mira, "set_crystal", crystal="bard")
    shop.edit("class", "classes", "bard", **BARD | {"skills.0.effects.0.amount": "5"})
    shop.post("homebrew_remove", "classes", "bard")
    assert "bard" not in shop.catalog.classes
    do(player, mira, "use_skill", skill="bard/hum")
    assert state(player, mira).hp == 1 + 5
    for route in ("sheet", "crystals", "character_pdf"):
        assert client_for(player).get(reverse(route, args=[mira.pk])).status_code == 200


def test_a_basic_homebrew_class_is_offered_at_creation(shop, player, client_for):
    shop.post("homebrew_save", "class", **BARD)
    page = client_for(player).get(reverse("create"), {"campaign": shop.campaign.pk})
    assert 'value="bard"' in page.text


def test_a_sheet_follows_an_edited_custom_skill(shop, gm, player):
    shop.post("homebrew_save", "skill", name="Whistle", cost=1)
    mira = make_character(player, shop.campaign)
    do(gm, mira, "add_custom_skill", skill="whistle")
    shop.edit("skill", "custom_skills", "whistle", name="Whistle", cost=3)
    assert state(player, mira).custom_skills["whistle"].cost == 3


def test_a_homebrew_weapon_is_sold_like_the_books(shop, player):
    shop.post(
        "homebrew_save", "arms", name="Frostbrand", kind="sword", die=10, price=7, elements="ice"
    )
    mira = make_character(player, shop.campaign, bux=9)
    do(player, mira, "buy", item="frostbrand")
    after = state(player, mira)
    (sword,) = (each for each in after.gear.values() if each.name == "Frostbrand")
    assert (after.bux, sword.die, sword.elements) == (2, 10, ("ice",))


def test_prerequisites_stay_within_reach(shop):
    shop.post("homebrew_save", "class", **BARD)
    shop.post("homebrew_save", "class", **BARD | {"name": "Diva", "prerequisites": "bard"})
    assert (
        "prerequisite of Diva" in shop.post("homebrew_remove", "classes", "bard").json()["detail"]
    )
    circle = BARD | shop.basis("classes", "bard") | {"prerequisites": "diva"}
    assert "needs it in turn" in shop.post("homebrew_save", "class", **circle).json()["detail"]


def test_a_preview_stores_nothing(shop):
    file = SimpleUploadedFile("m.csv", b"Name,HP,Attacks\nImp,4,Hex: 1d4 damage. Giggles.")
    page = shop.post("homebrew_check", file=file).text
    assert "1 added" in page
    assert "“Giggles.” is not automated" in page
    assert "imp" not in shop.catalog.monsters


def test_a_pack_carries_homebrew_to_another_campaign(shop, gm):
    shop.post("homebrew_save", "class", **BARD)
    pack = shop.get("homebrew_export", "pack.json").getvalue()
    other = Workshop(shop.client, make_campaign(gm))
    other.post("homebrew_take", file=SimpleUploadedFile("pack.json", pack))
    assert other.catalog.classes["bard"] == shop.catalog.classes["bard"]


def test_players_have_no_workshop(shop, client_for, player):
    theirs = Workshop(client_for(player), shop.campaign)
    assert theirs.get("homebrew").status_code == 404
    assert theirs.get("homebrew_export", "pack.json").status_code == 404
    assert theirs.post("homebrew_save", "monster", **IMP).status_code == 404
