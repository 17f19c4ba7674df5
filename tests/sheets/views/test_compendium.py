import re

import pytest
from bs4 import BeautifulSoup

from rules.engine.content import Content
from sheets import play
from sheets.markup.mentions import explained
from sheets.play import homebrew
from tests.factories import make_campaign

SECRET = Content.model_validate(
    {
        "monsters": [
            {"name": "Velvet Horror", "hp": 9, "habitats": ["Opera"], "elements": ["fire"]},
            {"name": "Ghost", "hp": 777},
        ],
        "items": [{"name": "Velvet Rope", "note": "<script>Burn</script>"}],
    }
)


@pytest.fixture
def campaign(gm, player):
    campaign = make_campaign(gm, player)
    play.change(gm, campaign.pk, lambda seat: homebrew.store(seat, SECRET) and None)
    return campaign


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def test_every_link_of_the_compendium_opens_without_an_account(client):
    seen, waiting = set(), {"/compendium/"}
    while waiting:
        seen.add(address := waiting.pop())
        page = client.get(address)
        assert page.status_code == 200, address
        waiting |= set(re.findall(r'href="(/compendium/[^"#?]*)', page.text)) - seen
    assert {"/compendium/classes/winterborn/", "/compendium/terms/poison/"} < seen
    assert sum("/items/" in address for address in seen) == 1 + 56


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("habitat=Desert&type=robotic&element=lightning", ["Sand Shredder", "Sandbot"]),
        ("least=33&most=33&habitat=Desert", ["Fire Scorpion"]),
        ("q=PIRATES&type=nonsense&least=x&page=99", ["Pirate’s Ghost"]),
        ("q=ring+of&order=weakest", ["Ring of Fire", "Ring of Lightning"]),
    ],
)
def test_monsters_are_filtered(client, query, names):
    page = soup(client.get(f"/compendium/monsters/?{query}"))
    assert [heading.text for heading in page.select("#found h2")] == names


def test_the_search_puts_names_before_mentions(client):
    hits = [hit.text for hit in soup(client.get("/compendium/search/?q=poiso")).select("a b")]
    assert hits[:2] == ["Poison", "Poison Shot"]
    assert "Antidote" in hits


def test_a_term_explains_itself(client):
    button = BeautifulSoup(explained("Inflicts Scared."), "html.parser").button
    assert "you lose d4 SP" in soup(client.get(button["data-panel"])).text


@pytest.mark.parametrize(
    "place",
    [
        "monsters/?q=v",
        "monsters/ghost/",
        "search/?q=velvet",
        "search/?q=ghost",
        "terms/fire/?page=9",
    ],
)
def test_only_the_gm_sees_homebrew_monsters(client_for, gm, player, campaign, place):
    address = f"/campaigns/{campaign.pk}/compendium/{place}"
    secret = re.compile(r"Horror|Opera|777")
    assert secret.search(soup(client_for(gm).get(address)).text)
    assert not secret.search(soup(client_for(player).get(address)).text)


def test_players_see_homebrew_items_as_text(client_for, player, outsider, campaign):
    address = f"/campaigns/{campaign.pk}/compendium/items/velvet-rope/"
    assert "<script>Burn</script>" in soup(client_for(player).get(address)).main.text
    assert client_for(outsider).get(address).status_code == 404
