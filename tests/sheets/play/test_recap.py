import pytest

from sheets import access
from sheets.play import recap
from tests.factories import do, make_campaign, make_character


@pytest.mark.django_db
def test_an_evening_too_long_to_read_at_once_says_so_and_loses_nothing(gm, monkeypatch):
    monkeypatch.setattr(recap, "MAX_EVENTS", 4)
    campaign = make_campaign(gm)
    mira = make_character(gm, campaign)
    for name in "ABCDE":
        do(gm, mira, "find", name=name)
    seat = access.seat_at(gm, campaign.pk)
    latest = recap.recap(seat)
    rest = recap.recap(seat, latest.earlier)
    assert (latest.partial, rest.partial, rest.earlier) == (4, 0, None)
    assert rest.lines["loot"] + latest.lines["loot"] == [f"Mira gets {name}." for name in "ABCDE"]
