"""Adding a class takes one fixture file, and nothing else."""

import shutil

import pytest

import rules.book
from rules.book import book
from rules.models import catalog_of
from sheets.models import Character
from tests.factories import do, make_campaign, make_character

BARD = """
name: Bard
note: Fights with a lute.
hue: 300
weapons: [staff]
starting_weapon: {name: Lute, kind: staff, die: 6}
skills:
  - name: Discord
    cost: 2
    target: enemy
    roll: aura
    effects:
      - {kind: damage, dice: d10, elements: [air]}
  - name: Sidestep
    requires: discord
    effects:
      - {kind: reaction, dodge: {die: 4, low: 1, high: 2}}
  - name: Finale
    mastery: true
    target: party
    effects:
      - {kind: restore, amount: d12}
"""


def forget_the_book():
    book.cache_clear()
    catalog_of.cache_clear()


@pytest.fixture(autouse=True)
def with_a_bard(tmp_path, monkeypatch):
    fixtures = shutil.copytree(rules.book.FIXTURES, tmp_path / "fixtures")
    (fixtures / "classes/bard.yaml").write_text(BARD)
    monkeypatch.setattr(rules.book, "FIXTURES", fixtures)
    forget_the_book()
    yield
    forget_the_book()


def test_it_is_levelled_and_fights(gm, player):
    campaign = make_campaign(gm, player)
    lyra = make_character(player, campaign, "bard", xp=3)
    do(player, lyra, "level_up", choice="class_skill", skill="bard/sidestep")
    do(gm, campaign, "start_fight", enemies=["rock-beast"])
    cast = do(gm, lyra, "use_skill", skill="bard/discord", dice=[12, 9])
    (beast,) = cast.seat.game.fight.enemies.values()
    assert beast.hp == 17 - (9 + 2 - 3)  # Air opposes its Earth, and it has 3 armor.
    do(gm, campaign, "counterattack", dice=[10])
    do(player, lyra, "react", skill="bard/sidestep", dice=[2])
    assert Character.objects.values_list("hp", "sp").get() == (20, 17 - 2)


def test_it_is_offered_explained_and_printed(client_for, player):
    lyra, client = make_character(player, None, "bard"), client_for(player)
    assert "Fights with a lute." in client.get("/characters/new/").text
    assert "Discord" in client.get(f"/characters/{lyra.pk}/", follow=True).text
    assert "Restores d12 HP to the whole party" in client.get("/compendium/classes/bard/").text
    assert client.get("/print/crystals.pdf", {"crystals": "bard"}).content.startswith(b"%PDF")
