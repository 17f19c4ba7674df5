import pytest
from django.urls import reverse

from tests.factories import make_campaign


@pytest.fixture
def campaign(gm, player, teammate):
    return make_campaign(gm, player, teammate)


@pytest.fixture
def see(client_for):
    def get(user, route, where, **query):
        answer = client_for(user).get(reverse(route, args=[getattr(where, "pk", where)]), query)
        assert answer.status_code == 200
        return answer.content.decode()

    return get
