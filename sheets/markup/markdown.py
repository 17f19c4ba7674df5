"""A GM's Markdown as safe HTML: no tags of their own, and no pictures from other sites."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable("strikethrough").disable("image")


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    """Its headings fit under the h2 of a window."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = "h3"
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
