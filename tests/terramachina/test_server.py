"""What reaches a view, and what is answered when something is wrong, over real sockets."""

import errno
import socket
import time

import pytest
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from benchmarks.site import request
from sheets import limits
from terramachina import urls
from terramachina.logs import HidePaths
from terramachina.server import app, bodies
from tests.serving import eventually

pytestmark = pytest.mark.urls(__name__)

received = []


@csrf_exempt
def echo(request):
    received.append(request.body)
    return HttpResponse(request.body)


def fail(request, secret):
    raise {
        "bug": RuntimeError(),
        "disk": OSError(errno.ENOSPC, "No space left on device"),
        "quota": limits.LimitReached("The limit is 3 hats."),
    }[request.GET["with"]]


urlpatterns = [
    path("echo", echo),
    path("who", lambda request: HttpResponse(f"{request.scheme} {limits.address(request)}")),
    path("fail/<secret>", fail),
    path("api/<secret>", fail),
    *urls.urlpatterns,
]
handler400 = urls.handler400


def begin(server, rest):
    link = socket.create_connection(("127.0.0.1", server.port), timeout=10)
    link.sendall(b"POST /echo HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + rest)
    return link


def answer(link):
    with link, link.makefile("rb") as file:
        return file.read()


def test_a_body_cut_short_never_reaches_the_view(server):
    received.clear()
    begin(server, b"Content-Length: 6\r\n\r\nby=-1").close()
    assert request(server.port, "POST", "/echo", b"whole") == (200, b"whole")
    assert received == [b"whole"]


def test_chunked_and_long_bodies_arrive_whole(server):
    chunks = b"Transfer-Encoding: chunked\r\n\r\n3\r\nby=\r\n3\r\n-12\r\n0\r\n\r\n"
    assert answer(begin(server, chunks)).endswith(b"by=-12")
    long = bytes(range(256)) * 10_000
    assert request(server.port, "POST", "/echo", long) == (200, long)


@pytest.mark.parametrize(
    "rest",
    [b"Content-Length: 11\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\nb\r\n12345678901\r\n"],
)
def test_a_body_over_the_limit_is_refused_without_waiting_for_its_end(server, settings, rest):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10
    assert answer(begin(server, rest)).startswith(b"HTTP/1.1 413")


def test_large_bodies_share_a_bounded_room_and_small_ones_always_fit(server, settings):
    megabyte = bodies.MEGABYTE
    settings.MAX_UPLOAD_BYTES = megabyte  # Room for three.
    large = b"x" * 2 * megabyte
    with begin(server, b"Content-Length: %d\r\n\r\n" % (len(large) + 1) + large):
        time.sleep(0.3)  # So that the stalled one is first.
        eventually(lambda: request(server.port, "POST", "/echo", large[: megabyte + 1])[0] == 429)
        assert request(server.port, "POST", "/echo", b"small") == (200, b"small")
    eventually(lambda: request(server.port, "POST", "/echo", large)[0] == 200)


def test_a_stalled_upload_is_given_up(server, monkeypatch):
    monkeypatch.setattr(bodies, "GRACE_SECONDS", 0.05)
    assert answer(begin(server, b"Content-Length: 6\r\n\r\nby")).startswith(b"HTTP/1.1 408")


def test_stalled_uploads_hold_no_thread_and_do_not_hang_a_stop(server):
    stalled = [begin(server, b"Content-Length: 6\r\n\r\nby") for _ in range(app.THREADS * 2)]
    assert request(server.port, "GET", "/healthz") == (200, b"ok\n")
    started = time.monotonic()
    server.stop()
    assert time.monotonic() - started < bodies.GRACE_SECONDS / 2
    for link in stalled:
        link.close()


def test_database_connections_are_kept_between_requests(server, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "django.db.backends.signals.connection_created.send", lambda **_: opened.append(1)
    )
    for _ in range(app.THREADS * 2):
        request(server.port, "GET", "/healthz")
    assert 1 <= len(opened) <= app.THREADS


def test_only_a_trusted_proxy_is_believed_and_only_about_its_own_visitor(server, settings):
    headers = {"X-Forwarded-For": "198.51.100.1, 203.0.113.9", "X-Forwarded-Proto": "https"}
    assert request(server.port, "GET", "/who", None, headers)[1] == b"https 203.0.113.9"
    server.stop()
    settings.TRUSTED_PROXIES = "192.0.2.1"
    server.start()
    assert request(server.port, "GET", "/who", None, headers)[1] == b"http 127.0.0.1"


def test_trouble_is_explained_in_the_form_that_the_caller_reads(client):
    api, page = client.get("/api/x?with=quota"), client.get("/fail/x?with=disk")
    assert (api.status_code, api.json()) == (409, {"detail": "The limit is 3 hats."})
    assert page.status_code == 507
    assert "disk is full" in page.text


def test_a_wrong_host_is_told_which_setting_to_change(client):
    response = client.get("/healthz", headers={"Host": "elsewhere.test"})
    assert response.status_code == 400
    assert "TERRAMACHINA_URL" in response.text


def test_logs_name_the_route_and_never_the_secret_in_it(server, caplog):
    caplog.handler.addFilter(HidePaths())
    assert request(server.port, "GET", "/fail/s3cret?with=bug&share=s3cret")[0] == 500
    assert request(server.port, "POST", "/fail/s3cret")[0] == 403
    assert caplog.text.count("/fail/<secret>") >= 2
    assert "s3cret" not in caplog.text


def test_pages_forbid_inline_script_and_keep_referrers_at_home(client):
    headers = client.get("/login/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
