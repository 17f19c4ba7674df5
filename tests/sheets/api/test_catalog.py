import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import make_campaign, make_character

CSV = "Name,HP,Armor,Attacks\nSlag Imp,7,1,Poke — 2d6+1 damage. It giggles.\n"


@pytest.fixture
def campaign(gm, player):
    return make_campaign(gm, player)


def send(api, campaign, text, query=""):
    file = SimpleUploadedFile("monsters.csv", text.encode())
    return api.post(f"/api/v1/campaigns/{campaign.pk}/content{query}", {"file": file})


def monsters(api, campaign):
    catalog = api.get(f"/api/v1/campaigns/{campaign.pk}/catalog").json()
    return {monster["slug"]: monster for monster in catalog["monsters"]}


def test_the_catalog_is_the_book(api_for, player):
    catalog = api_for(player).get("/api/v1/catalog").json()
    sizes = {kind: len(entries) for kind, entries in catalog.items()}
    assert sizes == {"classes": 15, "items": 56, "monsters": 91, "custom_skills": 17}
    wolf = next(each for each in catalog["monsters"] if each["slug"] == "dark-wolf")
    assert (wolf["hp"], wolf["armor"], wolf["power"]) == (9, 0, 19)


def test_importing_again_updates(api_for, gm, campaign):
    api = api_for(gm)
    first = send(api, campaign, CSV).json()
    assert first["monsters"] == [{"slug": "slag-imp", "name": "Slag Imp", "change": "added"}]
    assert [(each["row"], each["column"]) for each in first["warnings"]] == [(2, "Attacks")]
    assert send(api, campaign, CSV.replace("7", "9")).json()["monsters"][0]["change"] == "updated"
    found = monsters(api, campaign)
    assert (len(found), found["slag-imp"]["power"]) == (92, 9 + 1 + 6)


def test_an_import_is_all_or_nothing(api_for, gm, campaign):
    api = api_for(gm)
    response = send(api, campaign, CSV + "Ogre,lots,,\n")
    assert response.status_code == 422
    assert "Row 3, column HP" in response.json()["detail"]
    assert send(api, campaign, CSV, "?preview=true").json()["monsters"]
    assert "slag-imp" not in monsters(api, campaign)


def test_only_the_gm_imports_and_sees_monsters(api_for, gm, player, outsider, campaign):
    assert send(api_for(player), campaign, CSV).status_code == 403
    assert send(api_for(outsider), campaign, CSV).status_code == 404
    send(api_for(gm), campaign, CSV)
    assert "slag-imp" not in monsters(api_for(player), campaign)


def test_an_imported_monster_can_be_fought(api_for, gm, player, campaign):
    api = api_for(gm)
    make_character(player, campaign)
    send(api, campaign, CSV)
    address = f"/api/v1/campaigns/{campaign.pk}/fights"
    fight = api.post(address, {"enemies": ["slag-imp"]}, "application/json").json()
    assert fight["enemies"][0]["hp"] == {"current": 7, "max": 7}


def test_the_gm_exports_and_removes_homebrew(api_for, gm, player, campaign):
    api, address = api_for(gm), f"/api/v1/campaigns/{campaign.pk}/content"
    send(api, campaign, CSV)
    assert api_for(player).get(address).status_code == 404
    assert api_for(player).delete(f"{address}/monsters/slag-imp").status_code == 403
    assert [each["name"] for each in api.get(address).json()["monsters"]] == ["Slag Imp"]
    api.delete(f"{address}/monsters/slag-imp")
    assert api.get(address).json()["monsters"] == []
