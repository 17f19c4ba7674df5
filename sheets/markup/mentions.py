"""Makes the game's terms in a plain text tappable."""

from collections.abc import Callable
from functools import lru_cache

from django.urls import reverse
from markupsafe import Markup

from rules.compendium import TERM_NAME, TERM_SLUGS

_LINK = Markup('<a class="mention" href="{}terms/{}/">{}</a>')
_BUTTON = Markup(
    '<button type="button" class="mention" data-panel="{}" aria-haspopup="dialog">{}</button>'
)


def _marked(text: str, mark: Callable[[str], Markup]) -> Markup:
    pieces = TERM_NAME.split(text)
    return Markup().join(mark(each) if place % 2 else each for place, each in enumerate(pieces))


@lru_cache(maxsize=4096)
def linked(text: str, compendium: str) -> Markup:
    """Each term links to its page in the compendium at that address."""
    return _marked(text, lambda name: _LINK.format(compendium, TERM_SLUGS[name], name))


@lru_cache(maxsize=4096)
def explained(text: str) -> Markup:
    """Each term opens a panel that explains it."""
    return _marked(
        text, lambda name: _BUTTON.format(reverse("explain", args=[TERM_SLUGS[name]]), name)
    )
