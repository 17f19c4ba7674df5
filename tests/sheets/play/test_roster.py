"""Moving between campaigns."""

import pytest
from django.db import OperationalError
from psycopg.errors import DeadlockDetected

from sheets import access, play
from sheets.models import Character
from sheets.play import roster, trash
from tests.factories import do, make_campaign, make_character

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(gm, player):
    return make_campaign(gm, player)


def test_the_price_of_a_revival_follows_a_character_and_nobody_else(player, campaign):
    mira, oren = (make_character(player, campaign, hp=0) for _ in range(2))
    for each in (mira, oren):
        do(player, each, "revive", dice=[12, 3])
    alone = play.move_character(player, mira.pk, None).seat.game
    assert [prompt.character for prompt in alone.waiting("consequence")] == [str(mira.pk)]
    left = access.seat_at(player, campaign.pk).game
    assert [prompt.character for prompt in left.waiting("consequence")] == [str(oren.pk)]
    play.move_character(player, mira.pk, campaign.pk)
    paid = do(player, mira, "take_consequence", skill="tinker")
    assert paid.seat.character(mira.pk).skills["tinker"] == -1
    assert play.undo(player, paid.event.pk).seat.character(mira.pk).skills["tinker"] == 0


def test_a_character_whose_party_has_filled_up_is_restored_alone(player, campaign, monkeypatch):
    monkeypatch.setattr(roster, "MAX_PLAYER_CHARACTERS", 1)
    mira = make_character(player, campaign)
    binned = trash.delete_character(player, mira.pk).seat.campaign
    make_character(player, campaign, name="Oren")
    trash.restore(player, binned.pk)
    assert access.seat_beside(player, mira.pk).campaign.private


@pytest.mark.django_db(transaction=True)
def test_a_write_that_loses_a_deadlock_is_made_again_and_acts_once(gm, campaign):
    faults = [DeadlockDetected()]

    def work(seat):
        do(gm, campaign, "stock", bux=5)
        if faults:
            raise OperationalError from faults.pop()

    assert play.change(gm, campaign.pk, work).seat.game.table.stash.bux == 5


def test_leaving_a_fight_ends_its_holds_and_may_leave_the_rest_wiped_out(gm, player, campaign):
    mira, oren = make_character(player, campaign), make_character(player, campaign)
    do(gm, campaign, "start_fight", enemies=["dark-wolf"])
    do(gm, oren, "adjust", pool="hp", by=-20)
    Character.objects.filter(pk=mira.pk).update(marks={"held": {"kind": "held", "source": "Wolf"}})
    assert play.move_character(player, mira.pk, None).seat.character(mira.pk).marks == {}
    assert access.seat_at(gm, campaign.pk).game.waiting("wipe")
