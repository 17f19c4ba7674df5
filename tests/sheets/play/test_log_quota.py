import pytest

from sheets import limits
from sheets.models import Campaign
from sheets.play import log_quota, trash
from tests.factories import do, make_campaign, make_character
from tests.sheets.transfer.test_campaigns import exported, imported

pytestmark = pytest.mark.django_db


@pytest.fixture
def mira(gm, player):
    return make_character(player, make_campaign(gm, player))


def fill(campaign, megabytes):
    Campaign.objects.filter(pk=campaign.pk).update(log_bytes=megabytes * log_quota.MEGABYTE - 1)


def test_a_gms_campaigns_share_one_quota_and_a_full_one_traps_nobody(gm, player, mira):
    fill(mira.campaign, 400)
    assert do(player, mira, "adjust", pool="hp", by=-1).seat.character(mira.pk).hp == 19
    fill(make_campaign(gm), 601)
    fill(mira.campaign, 400)
    with pytest.raises(limits.LimitReached, match="1,000 MB of logs"):
        do(player, mira, "adjust", pool="hp", by=-1)
    trash.delete_campaign(gm, mira.campaign_id)
    assert do(player, mira, "adjust", pool="hp", by=-1).seat.character(mira.pk).hp == 18


def test_an_imported_log_counts_and_a_refused_one_leaves_nothing(gm, outsider, mira, monkeypatch):
    file = exported(gm, mira.campaign)
    monkeypatch.setattr(log_quota, "MEGABYTE", log_quota.ROW_BYTES)
    fill(make_campaign(outsider), 1000)
    with pytest.raises(limits.LimitReached, match="MB of logs"):
        imported(outsider, file)
    assert Campaign.objects.count() == 2
