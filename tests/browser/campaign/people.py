"""The people at the table, who know a page only by what it says, and the dice that they get."""

import re
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field

from playwright.sync_api import expect

MAX_TABS = 100
_WAY_TO = """target => target === document.activeElement ? null
    : target.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
    ? "Shift+Tab" : "Tab" """


class LoadedDice:
    """Stands in for the server's random source, and gives the throws that the story calls for."""

    def __init__(self):
        self.throws = deque()

    def load(self, *throws):
        """Each throw is (sides, face)."""
        assert not self.throws, "The last throws were never rolled."
        self.throws.extend(throws)

    def random(self):
        sides, face = self.throws.popleft()
        return (face - 0.5) / sides

    def choice(self, choices):
        return choices[0]


class Person:
    """Someone with a finger or a mouse, whose taps are counted."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        self.in_reach = page.locator("dialog[open], body").last

    def control(self, name, within=None):
        """The first button or link whose name starts with these words."""
        # Playwright passes the pattern on between slashes.
        words = re.compile("^" + re.escape(name).replace("/", r"\/") + r"(?!\w)")
        area = self.page.locator(within) if within else self.in_reach
        return (
            area.get_by_role("button", name=words).or_(area.get_by_role("link", name=words)).first
        )

    def tap(self, *names, within=None):
        for name in names:
            self.use(self.control(name, within))

    def unfold(self, heading):
        self.use(self.in_reach.locator("summary", has_text=heading))

    def use(self, control):
        self.ready(control)
        self.press(control)
        self.taps += 1
        self.page.locator("button[aria-busy]").first.wait_for(state="detached")

    def ready(self, control):
        control.wait_for(state="attached")
        self.page.wait_for_load_state()

    def press(self, control):
        control.click()

    def type(self, label, text):
        box = self.in_reach.get_by_label(label, exact=True).first
        self.ready(box)
        box.fill(text)

    def choose(self, label, role="radio"):
        self.use(self.in_reach.get_by_role(role, name=re.compile(f"^{label}")).first)

    def throw(self, *throws):
        """Tap the faces of real dice as they are asked for."""
        for sides, face in throws:
            pad = self.page.locator("#question").get_by_role("group", name=f"your d{sides}")
            self.use(pad.get_by_role("button", name=str(face), exact=True))

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def is_told(self, text):
        self.sees(text, "#tray")

    def has(self, figure):
        """Such as "HP 4/14", among the pinned vitals."""
        expect(self.control(figure, "#vitals")).to_be_in_viewport()

    @contextmanager
    def budget(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps


class Typist(Person):
    """Someone with nothing but a keyboard."""

    def reach(self, control):
        target = control.element_handle()
        for _ in range(MAX_TABS):
            if not (key := target.evaluate(_WAY_TO)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {control}.")

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Enter")

    def type(self, label, text):
        box = self.in_reach.get_by_label(label, exact=True).first
        self.ready(box)
        self.reach(box)
        self.page.keyboard.type(text)

    def choose(self, label, role="radio"):
        options = self.in_reach.get_by_role(role)
        wanted = self.in_reach.get_by_role(role, name=re.compile(f"^{label}"))
        self.reach(options.first)
        for key in ["Space"] + ["ArrowDown"] * options.count():
            self.page.keyboard.press(key)
            if wanted.is_checked():
                return
        raise AssertionError(f"The arrows never reach {label}.")


@dataclass
class Table:
    """The players go by their characters' names. Bram is on paper, so the GM taps for him."""

    gm: Person
    mira: Person
    oriel: Person
    """Rolls real dice."""
    pim: Typist
    sable: Person
    dice: LoadedDice = field(default_factory=LoadedDice)
