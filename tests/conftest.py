import gc

import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from benchmarks import postgres
from benchmarks.site import Site
from sheets.models import ApiToken, User
from tests.serving import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

PASSWORD = "crystal-clear-9"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and session.config.getoption("--no-skips"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def make_user(db):
    return lambda name: User.objects.create_user(name, PASSWORD)


@pytest.fixture
def gm(make_user):
    return make_user("Gamemaster")


@pytest.fixture
def player(make_user):
    return make_user("Player")


@pytest.fixture
def teammate(make_user):
    return make_user("Teammate")


@pytest.fixture
def outsider(make_user):
    return make_user("Outsider")


@pytest.fixture
def client_for(db):
    """A test client signed in as the given user."""

    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def api_for(db):
    """A test client that sends the given user's API token."""
    return lambda user: Client(headers={"Authorization": f"Bearer {ApiToken.issue(user, 'test')}"})


@pytest.fixture(scope="session")
def _release_connections(django_db_setup):
    yield
    gc.collect()  # PostgreSQL cannot drop the test database while dead threads' connections last.


@pytest.fixture
def server(transactional_db, _release_connections):
    server = Server()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL server of the tests' own, which they may restart."""
    if not postgres.programs():
        pytest.skip(postgres.MISSING)
    with postgres.running() as cluster:
        yield cluster


@pytest.fixture
def sqlite_site(tmp_path):
    return Site(tmp_path / "sqlite")


@pytest.fixture
def postgres_site(tmp_path, cluster):
    return Site(tmp_path / "postgres", cluster.new_database())
