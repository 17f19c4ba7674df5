"""Whatever is tried, the limits hold, the database agrees with the engine, and undo is exact."""

from random import Random

import pytest

from rules.engine.refusals import Refusal
from rules.engine.terms import SKILLS_OF
from sheets import access, play
from sheets.models import Event, storage
from tests.actions import random_action
from tests.factories import make_campaign, make_character


def assert_within_the_books_limits(character):
    assert 0 <= character.hp <= character.max_hp <= 50
    assert 0 <= character.sp <= character.max_sp <= 50
    assert character.bux >= 0
    assert 0 <= character.armor <= 3
    assert sum(crystal.active for crystal in character.crystals.values()) <= 3
    for stat, skills in SKILLS_OF.items():
        values = [character.skills[skill] for skill in skills]
        assert (0 if character.is_ally else 1) <= character.stats[stat] <= 10
        assert all(-3 <= value <= 6 for value in values)
        assert sum(value for value in values if value > 0) <= character.stats[stat]


def as_stored(gm, campaign):
    storage._kits.clear()
    game = access.seat_at(gm, campaign.pk).game
    return game.characters, game.table


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_actions_breaks_a_limit_and_each_undoes_exactly(gm, seed, monkeypatch):
    source, campaign = Random(seed), make_campaign(gm)
    monkeypatch.setattr("rules.engine.dice.SystemRandom", lambda: source)
    for known in ("protector/*", "engineer/makeshift-weapon"):
        make_character(gm, campaign, known, bux=200, xp=9)
    game, done, undone = access.seat_at(gm, campaign.pk).game, 0, 0
    for _ in range(150):
        me, before = source.choice(list(game.characters.values())), game
        try:
            played = play.act(gm, random_action(source, game, me), character=me.id)
        except Refusal:
            continue
        game, done = played.seat.game, done + 1
        for character in game.characters.values():
            assert_within_the_books_limits(character)
        opens_exchange = Event.objects.filter(root=played.event.root).count() == 1
        if opens_exchange and source.random() < 0.4:
            game, undone = play.undo(gm, played.event.pk).seat.game, undone + 1
            assert as_stored(gm, campaign) == (before.characters, before.table)
    assert as_stored(gm, campaign) == (game.characters, game.table)
    assert done > undone > 10
