"""Pages in a real Chromium. Any script error, CSP violation or 500 fails the test."""

import os
from functools import partial

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import MISSING, chromium
from tests.serving import HOST

# Playwright keeps an event loop in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

TIMEOUT_MS = 15_000
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Refusals and dropped connections are part of normal play. Responses are judged apart.
EXPECTED_NOISE = (
    "Failed to load resource",
    "Response Status Error Code",
    "htmx:afterRequest",
    "htmx:sendError",
    "htmx:sendAbort",
    "htmx:timeout",
)


@pytest.fixture(scope="session")
def browser():
    if not (path := chromium()):
        pytest.skip(MISSING)
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture
def open_page(browser, server, client_for):
    contexts, problems = [], []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(EXPECTED_NOISE):
            problems.append(message.text)

    def on_response(response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            problems.append(f"{response.status} from {response.url}")

    def open_page(user=None, **options):
        context = browser.new_context(base_url=server.url, **options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", on_console)
        context.on("response", on_response)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        if user:
            name = settings.SESSION_COOKIE_NAME
            value = client_for(user).cookies[name].value
            context.add_cookies([{"name": name, "value": value, "url": server.url}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def phone(open_page):
    size = {"width": 360, "height": 640}
    return partial(open_page, viewport=size, has_touch=True, is_mobile=True, color_scheme="dark")


@pytest.fixture
def laptop(open_page):
    return partial(open_page, viewport={"width": 1280, "height": 800}, color_scheme="dark")


@pytest.fixture
def axe():
    """Asserts that a page as it stands, or a part of it, meets WCAG 2.2 AA."""

    def check(page, part=None):
        # Loading axe takes longer than running it on a panel.
        runner = Axe(axe_script="0") if page.evaluate("'axe' in window") else Axe()
        results = runner.run(page, part, {"runOnly": WCAG, "resultTypes": ["violations"]})
        assert not results.violations_count, results.generate_report()

    return check
