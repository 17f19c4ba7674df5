"""Takes the README's pictures from the sample campaign, on a throwaway server."""

import re
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.browser import MISSING, chromium
from benchmarks.site import Site

IMAGES = Path(__file__).with_name("images")
MOST_BYTES = 150_000
PHONE, LAPTOP = (360, 700, 1.5), (1280, 720, 1.25)
GAP = 36


def sign_in(browser: Browser, link: str, width: int, height: int, scale: float) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": height},
        device_scale_factor=scale,
        color_scheme="dark",
        reduced_motion="reduce",
    )
    page.goto(link)
    press(page, "Continue on this device")
    return page


def press(page: Page, *names: str) -> None:
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.click()


def shoot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # Fonts, icons and live updates arrive late.
    return Image.open(BytesIO(page.screenshot()))


def save(name: str, *pictures: Image.Image) -> None:
    """Side by side, with clear gaps."""
    width, height = pictures[0].size
    row = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height))
    for place, picture in enumerate(pictures):
        row.paste(picture, (place * (width + GAP), 0))
    path = IMAGES / f"{name}.webp"
    row.save(path, quality=80, method=6)
    if (size := path.stat().st_size) > MOST_BYTES:
        raise SystemExit(f"{path.name} takes {size} bytes, over {MOST_BYTES}.")


def printed(page: Page, address: str) -> Image.Image:
    first_page = ["pdftoppm", "-png", "-singlefile", "-scale-to", "800"]
    pdf = page.request.get(address).body()
    png = subprocess.run(first_page, input=pdf, capture_output=True, check=True).stdout
    return ImageOps.expand(Image.open(BytesIO(png)), 1, "#8890a8")


def take_all(browser: Browser, links: list[str]) -> None:
    gm, kaia = sign_in(browser, links[0], *LAPTOP), sign_in(browser, links[1], *PHONE)
    gm.get_by_role("link", name="The Drowned Foundry").first.click()
    kaia.locator("main").get_by_role("link", name="Kaia").first.click()
    gm.wait_for_url("**/campaigns/*/")
    kaia.wait_for_url("**/characters/*/")
    board, sheet = gm.url, kaia.url

    pages = ("sheet", "crystals", "cards")
    save("print", *(printed(kaia, f"{sheet}pdf/?pages={each}") for each in pages))

    press(kaia, "Melee odds and options", "16")
    expect(kaia.locator("#tray")).to_contain_text("Success")
    rolled = shoot(kaia)
    save("board", shoot(gm))
    kaia.goto(f"{sheet}crystals/")
    kaia.locator(".crystal").nth(1).evaluate("(it) => scrollTo(0, it.offsetTop - 66)")
    crystal = shoot(kaia)

    gm.goto(f"{board}prepare/")
    gm.locator("li", has_text="The night shift").get_by_role("button", name="Start fight").click()
    gm.wait_for_url("**/fight/")
    while "Kaia" not in (turn := gm.locator("#turn-title").inner_text()):
        press(gm, "Next turn")
        expect(gm.locator("#turn-title")).not_to_have_text(turn)
    kaia.goto(f"{sheet}fight/")
    kaia.locator("#vitals").evaluate("(it) => scrollTo(0, it.offsetTop)")
    save("phones", rolled, crystal, shoot(kaia))

    gm.goto(f"{board}settings/")
    gm.locator("[data-post$='/display/']").click()
    gm.goto(gm.get_by_role("textbox", name="For a TV").input_value())
    kaia.get_by_role("button", name="Tidebreaker").click()
    kaia.get_by_label("Use real dice").check()
    kaia.get_by_role("dialog").get_by_role("button", name="Madbot").click()
    for die, face in (("d20", "17"), ("d10", "8")):
        expect(kaia.get_by_role("dialog", name=f"Roll a {die}")).to_be_visible()
        press(kaia, face)
    expect(gm.locator(".battle-news")).to_contain_text("Tidebreaker")
    save("battle", shoot(gm))


def main() -> None:
    if not (path := chromium()):
        raise SystemExit(f"Taking screenshots {MISSING}.")
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder))
        links = re.findall(r"http\S+", site.run("demo", "--port", site.port))
        with site.serving():
            browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
            take_all(browser, links)
            browser.close()


if __name__ == "__main__":
    main()
