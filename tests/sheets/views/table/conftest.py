import pytest
from django.urls import reverse

from tests.factories import make_character


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign, skills={"melee": 3})


@pytest.fixture
def bram(teammate, campaign):
    return make_character(teammate, campaign, name="Bram", skills={"melee": 1, "sense": 2})


@pytest.fixture
def at(campaign):
    """The address of one of the campaign's routes."""
    return lambda route, *more: reverse(route, args=[campaign.pk, *more])


@pytest.fixture
def read(client_for, at):
    def read(user, route, *more, **query):
        response = client_for(user).get(at(route, *more), query)
        assert response.status_code == 200
        return response.text

    return read


@pytest.fixture
def send(client_for, at):
    return lambda user, route, *more, **fields: client_for(user).post(at(route, *more), fields)
