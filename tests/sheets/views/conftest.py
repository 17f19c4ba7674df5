import pytest

from tests.factories import make_campaign


@pytest.fixture
def campaign(gm, player, teammate):
    return make_campaign(gm, player, teammate)
