"""Leaving the party: by retiring, by dying, or for another campaign."""

import pytest

from rules.engine.wrap_up import settle_move
from tests.arsenal import duel
from tests.heroes import Table, hero


@pytest.mark.parametrize("standing", ["retired", "dead"])
def test_losing_the_last_one_standing_is_a_wipe(standing):
    table = Table(hero(), hero(name="Bram", hp=0)).do("set_standing", standing=standing)
    assert table.waiting == ["wipe"]


def test_so_is_their_leaving_for_another_campaign():
    table = duel(friends=[hero(name="Bram", hp=0)])
    settle_move(table.game, table.game.characters.pop(table.me.id).id)
    assert (table.waiting, table.game.fight.order) == (["wipe"], (table.me.id,))


def test_a_wipe_that_the_gm_waived_is_not_asked_again():
    table = Table(hero(), hero(name="Bram", hp=0)).adjust("hp", -20)
    table.gm("settle", prompt=table.prompts[0].id).do("set_standing", standing="retired")
    assert table.waiting == []


def test_an_empty_party_is_no_wipe():
    assert Table(hero()).do("set_standing", standing="retired").waiting == []


@pytest.mark.parametrize("from_fight", [True, False])
def test_what_lasts_for_a_fight_does_not_follow_one_out_of_it(from_fight):
    table = duel("winterborn", items=["flex"]).do("use_skill", 18, skill="winterborn/ice-hammer")
    table.do("use_item", item="flex").do("set_mark", name="Latched", damage="d4")
    elsewhere = Table(table.me)
    settle_move(elsewhere.game, table.me.id, from_fight=from_fight)
    me = elsewhere.me
    assert list(me.marks) == ["epic:Flex"] + ["held:Latched"] * (not from_fight)
    assert any(each.name == "Ice Hammer" for each in me.gear.values()) != from_fight
