"""Undo reaches everything that an action changed."""

import pytest

from sheets import access, pictures, play
from sheets.models import Character
from tests.arsenal import SWORD
from tests.factories import do, make_campaign, make_character

pytestmark = pytest.mark.django_db


def test_a_counterattack_after_a_finisher_that_was_let_pass_can_be_undone(gm, player):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign, "gladiator/killer-blow", gear=[SWORD])
    before = do(gm, campaign, "start_fight", enemies=["dark-wolf"]).seat.game
    attack = do(player, mira, "attack", dice=[12, 12, 3])  # Beast Killer makes it Epic.
    do(player, mira, "end_turn")
    do(gm, campaign, "counterattack", dice=[7])
    bitten = do(player, mira, "react")
    assert bitten.seat.character(mira.pk).hp == 20 - 7
    play.undo(gm, bitten.event.pk)
    after = play.undo(gm, attack.event.pk).seat.game
    assert (after.characters, after.table) == (before.characters, before.table)


def test_a_removed_ally_comes_back_with_its_portrait(player):
    mira = make_character(player)
    stats = {"grace": 4, "intellect": 0, "might": 6, "spirit": 2}
    do(player, mira, "recruit", name="Fang", stats=stats)
    portrait = pictures.store(player, b"pixels")
    mira.allies.update(portrait=portrait)
    fang = str(mira.allies.get().pk)
    removed = do(player, mira, "remove_ally", ally=fang, confirm=True)
    assert not Character.objects.filter(pk=fang).exists()
    assert play.undo(player, removed.event.pk).seat.cards[fang].portrait == portrait.pk
    assert access.seat_beside(player, fang).cards[fang].portrait == portrait.pk


@pytest.mark.django_db
@pytest.mark.parametrize("secret", [False, True])
def test_a_player_retracts_a_requested_roll_unless_it_is_secret(gm, player, secret):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign)
    (key,) = do(gm, campaign, "request_roll", skill="sense", secret=secret).seat.game.table.requests
    played = do(player, mira, "answer_request", request=key, dice=[2])
    assert played.entry.can_undo != secret
    request = play.undo(gm if secret else player, played.event.pk).seat.game.table.requests[key]
    assert request.awaits(str(mira.pk))
