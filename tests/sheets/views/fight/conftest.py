import pytest
from django.urls import reverse


@pytest.fixture
def see(client_for):
    def get(user, route, where, **query):
        answer = client_for(user).get(reverse(route, args=[getattr(where, "pk", where)]), query)
        assert answer.status_code == 200
        return answer.content.decode()

    return get
