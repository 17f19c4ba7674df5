"""Opens a page's panels, and measures what axe does not."""

import re
from urllib.parse import parse_qs, urlsplit

from django.urls import resolve

OPENERS = """(root) => [...root.querySelectorAll("[data-panel], [data-open]")]
    .filter((it) => !it.ariaDisabled)
    .map((it) => it.dataset.panel ?? it.dataset.open)"""
TAP = """(root, name) => [...root.querySelectorAll("[data-panel], [data-open]")]
    .find((it) => (it.dataset.panel ?? it.dataset.open) === name && !it.ariaDisabled)
    .dispatchEvent(new MouseEvent("click", {bubbles: true}))"""
UNFOLD = """(root) => root.querySelectorAll("details").forEach((it) => {
    it.removeAttribute("name");
    it.open = true;
})"""
CLOSE = """() => Promise.all([...document.querySelectorAll("dialog[open]")].map((it) =>
    new Promise((done) => { it.addEventListener("close", done, {once: true}); it.close(); })))"""
# Axe cannot judge text on a gradient, so each is replaced by its end with the least contrast.
FLATTEN = """() => {
    const flat = new CSSStyleSheet();
    flat.replaceSync(`
        * { background-image: none !important; }
        body { background-color: var(--aurora); }
        .window { background-color: light-dark(var(--window), var(--window-top)); }`);
    document.adoptedStyleSheets = [flat];
}"""
# Links and terms inside a sentence are exempt from the size of a target, as they are in WCAG.
MISFITS = """(root, byTouch) => {
    const faults = [];
    const name = (it) => `${it.localName}.${it.classList} "${it.textContent.trim().slice(0, 30)}"`;
    const scroller = root.querySelector(":scope > .panel-frame") ?? document.documentElement;
    if (scroller.scrollWidth > scroller.clientWidth) faults.push("scrolls sideways");
    for (const it of root.querySelectorAll("*")) {
        if (!it.checkVisibility() || it.closest("svg, .visually-hidden, .skip")) continue;
        const style = getComputedStyle(it);
        const spills = it.scrollWidth > it.clientWidth + 2 && it.clientWidth;
        if (spills && it.matches(".button, .choice, .chip, .window, .well, .banner, .gauge")
            && style.overflowX === "visible") faults.push(`spills: ${name(it)}`);
        if (!byTouch || !it.matches("button, a, summary, select, input, textarea")) continue;
        if (style.display === "inline" || it.matches(".mention, .explain, .term, dt a")) continue;
        const box = (it.closest("label") ?? it).getBoundingClientRect();
        if (Math.min(box.width, box.height) < 43.5) faults.push(`under 44 px: ${name(it)}`);
    }
    return [...new Set(faults)];
}"""


def kind_of(opener):
    """Panels that differ only in whom or what they are about are of one kind."""
    if not opener.startswith("/"):
        return (re.sub(r"-[0-9a-f-]+$", "", opener),)
    address = urlsplit(opener)
    match, query = resolve(address.path), parse_qs(address.query, keep_blank_values=True)
    return match.url_name, match.kwargs.get("name"), *query.get("action", ()), *sorted(query)


def panels(page, seen, through=()):
    """Opens each kind of panel that is not in `seen`, and those that it leads to. Yields its kind
    and its dialog."""

    def reach(path):
        page.evaluate(CLOSE)
        root = page.locator("body")
        for opener in path:
            root.evaluate(TAP, opener)
            page.locator("[data-panel][aria-busy]").wait_for(state="detached")
            root = page.locator("#panel" if opener.startswith("/") else f"[id='{opener}']")
            root.wait_for()
        return root

    for opener in reach(through).evaluate(OPENERS):
        if (kind := kind_of(opener)) not in seen:
            seen.add(kind)
            yield kind, reach([*through, opener])
            yield from panels(page, seen, [*through, opener])
    page.evaluate(CLOSE)
