"""A first visit to a sheet and a tap on it, in Chromium, as a slow phone on a slow network."""

import os
import shutil
import statistics
import time
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import print_table, since
from benchmarks.world import World

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
MISSING = "needs Chromium: install it (apt install chromium), or set CHROMIUM to its path"
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 90_000,
}
TAPS = 7

# `acknowledged` runs from the finger lifting to the frame after the page first changes.
WATCH = """
window.seen = {shift: 0, acknowledged: []};
new PerformanceObserver((list) => list.getEntries().forEach((each) => seen.shift += each.value))
    .observe({type: "layout-shift", buffered: true});
addEventListener("touchend", ({timeStamp}) => {
    new MutationObserver((changes, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => seen.acknowledged.push(performance.now() - timeStamp));
    }).observe(document.body, {attributes: true, childList: true, subtree: true});
}, true);
"""
SENT = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


def chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def roll(page: Page) -> None:
    page.locator('main button[data-fields*="action=roll&"]:visible').first.tap()
    page.locator(".toast [data-dismiss]").click()


def report(world: World) -> None:
    if not (path := chromium()):
        print(f"\nThe first visit was not measured: it {MISSING}.")
        return
    address = f"http://127.0.0.1:{world.port}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        phone = browser.new_context(
            viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
        )
        phone.add_cookies([{"name": "sessionid", "value": world.player.session, "url": address}])
        phone.add_init_script(WATCH)
        page = phone.new_page()
        tools = phone.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        start = time.perf_counter()
        page.goto(address + world.url("sheet"))
        loaded = since(start)
        page.wait_for_timeout(1000)  # Fonts and icons are asked for late.
        kilobytes, shift_on_load = page.evaluate(SENT) / 1000, page.evaluate("seen.shift")
        for _ in range(TAPS):
            roll(page)
        seen: dict[str, Any] = page.evaluate("seen")
    print_table(
        ["A phone: CPU ÷ 4, 1.6 Mbit/s, 150 ms", "Measured"],
        [
            ("first visit to a sheet, kB sent (must 150)", kilobytes),
            ("first visit, ms to load", loaded),
            ("layout shift while loading", f"{shift_on_load:.3f}"),
            ("a tap is acknowledged, ms", float(statistics.median(seen["acknowledged"]))),
            (f"layout shift over {TAPS} rolls", f"{seen['shift'] - shift_on_load:.3f}"),
        ],
    )
