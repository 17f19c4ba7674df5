import gzip
import io
import re
import socket
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from benchmarks.site import request
from sheets import links
from sheets.models import ApiToken, User
from terramachina import environment
from terramachina.management.commands import serve


def test_a_first_start_sets_everything_up_and_logs_nothing(sqlite_site):
    site = sqlite_site
    with site.serving():
        page = request(site.port, "GET", "/login/")[1].decode()
        style = re.search(r"/static/\w+/css/base\.css", page)[0]
        url = f"http://127.0.0.1:{site.port}{style}"
        opener = build_opener(ProxyHandler({}))
        with opener.open(Request(url, headers={"Accept-Encoding": "gzip"})) as response:
            assert b"body" in gzip.decompress(response.read())
            assert "immutable" in response.headers["Cache-Control"]
        assert b"DEBUG" not in request(site.port, "GET", "/nowhere")[1]
    assert len(site.log.read_text().splitlines()) == 2
    for private in ("data", "data/secret-key", "data/terramachina.sqlite3"):
        assert (site.folder / private).stat().st_mode & 0o077 == 0


def test_the_deployment_check_is_clean_on_https(sqlite_site):
    sqlite_site.variables["TERRAMACHINA_URL"] = "https://table.example.org"
    assert "no issues" in sqlite_site.run("check", "--deploy", "--fail-level", "WARNING")


def test_sqlite_refuses_a_second_worker_with_the_reason(sqlite_site):
    refused = sqlite_site.attempt("serve", "--workers", 2)
    assert refused.returncode == 1
    assert "live updates" in refused.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="port"):
        serve.check_port(*taken.getsockname())


@pytest.mark.parametrize("url", ["table.test", "https://table.test/game", "http://x:y", "ftp://x"])
def test_a_bad_public_address_is_refused_with_an_example(monkeypatch, url):
    monkeypatch.setenv("TERRAMACHINA_URL", url)
    with pytest.raises(ImproperlyConfigured, match="such as https://"):
        environment.address("TERRAMACHINA_URL")


def test_links_use_the_address_that_other_devices_reach(rf, settings, monkeypatch):
    monkeypatch.setenv("TERRAMACHINA_LAN_URL", "")
    settings.LAN_URL = ""
    assert links.Link("").is_local
    serve.open_to("192.168.1.20", 8000)
    assert "192.168.1.20" in settings.ALLOWED_HOSTS
    assert links.public_url(rf.get("/"), "/join/") == "http://192.168.1.20:8000/join/"
    settings.PUBLIC_URL = "https://table.example.org"
    assert links.public_url(None, "/join/") == "https://table.example.org/join/"


def test_a_short_secret_key_is_refused(sqlite_site):
    sqlite_site.variables["TERRAMACHINA_SECRET_KEY"] = "changeme"
    done = sqlite_site.attempt("check")
    assert done.returncode
    assert "50 or more random characters" in done.stderr


def test_token_prints_a_token_and_nothing_else(db, capsys):
    with pytest.raises(CommandError, match="--create"):
        call_command("token", "Mira")
    call_command("token", "Mira", "--create")
    assert ApiToken.user_for(capsys.readouterr().out.removesuffix("\n")).name == "Mira"


def test_a_password_is_reset_from_the_command_line(player, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("short\nlong enough now\n"))
    with pytest.raises(CommandError, match="too short"):
        call_command("password", "PLAYER")
    ApiToken.issue(player, "Dice bot")
    assert "still work" in call_command("password", "PLAYER")
    assert User.objects.get(pk=player.pk).check_password("long enough now")
