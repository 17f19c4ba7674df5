"""The GM's secrets stay out of the notes that surround them."""

import pytest

from sheets import access
from sheets.play.history import log
from tests.factories import do, make_campaign, make_character
from tests.heroes import dummy

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(gm, player):
    return make_campaign(gm, player)


def heard(user, campaign):
    entries = log(access.seat_at(user, campaign.pk))
    return [fact.text for entry in entries for fact in entry.facts]


def test_passing_someone_over_does_not_betray_a_secret_roll(gm, player, campaign):
    party = [make_character(player, campaign), make_character(player, campaign, hp=0)]
    before = heard(player, campaign)
    do(gm, campaign, "roll", party, skill="sense", secret=True)
    assert heard(player, campaign) == before
    assert any("passed over" in text for text in heard(gm, campaign))


def test_dismissing_a_hidden_masterminds_prompt_does_not_name_it(gm, player, campaign):
    make_character(player, campaign)
    schemer = dummy(name="Schemer", boss={"kind": "mastermind", "countdown": 1})
    do(gm, campaign, "start_fight", enemies=["dryad", {"monster": schemer, "hidden": True}])
    (prompt,) = do(gm, campaign, "next_turn").seat.game.waiting("ruling")
    do(gm, campaign, "settle", prompt=prompt.id)
    assert "Schemer" in heard(gm, campaign)[0]
    assert "Schemer" not in " ".join(heard(player, campaign))
