"""Turns pages of plain data into a PDF. The data goes in as JSON, so no text is ever markup."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import typst
from django.conf import settings
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from sheets.forms.printing import Ink, Paper
from sheets.markup.hues import TERM_HUES

Part = dict[str, Any]
"""A page or a run of pages. Its `kind` names its layout in main.typ."""

_HERE = Path(__file__).parent
_LONG = 20_000
"""Bytes of data: about four pages. Longer documents take turns, which bounds memory."""
_LONG_JOBS = ThreadPoolExecutor(1, "long-pdfs")
# A hyphen before a letter is already a place to break.
_LONG_WORD = re.compile(r"(?:[^ \n-]|-(?![^\W\d_])){19,}")
# Only before a letter, a digit or plain punctuation, so that accents and emoji stay whole.
_STRETCH = re.compile(r".{4}(?=[\w!-\xff\u2010-\u20bf])")
_SYMBOL = re.compile(r'<symbol id="([^"]+)"[^>]*>(.*?)</symbol>', re.DOTALL)


@dataclass
class Document:
    title: str
    paper: Paper = "a4"
    ink: Ink = "colour"
    parts: list[Part] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """Pictures and attachments, by the names that the parts give them."""
    attachments: list[str] = field(default_factory=list)

    def add(self, *parts: Part, depth: int = 1) -> None:
        """`depth` is that of their bookmarks."""
        self.parts += [part | {"depth": depth} for part in parts]

    def picture(self, svg: bytes) -> str:
        """Give its name. Typst never forgets one and has room for 65,535, so they are reused."""
        name = f"{len(self.files)}.svg"
        self.files[name] = svg
        return name

    def pdf(self) -> bytes:
        parts = {"title": self.title, "parts": _breakable(self.parts), "attach": self.attachments}
        look = {"paper": self.paper, "colour": self.ink == "colour", "hues": TERM_HUES}
        data = {"data.json": _json(parts), "look.json": _json(look)}
        project = _sources() | self.files | data
        if len(data["data.json"]) > _LONG:
            return _LONG_JOBS.submit(_compile_and_forget, project).result()
        return _compile(project)

    def response(self) -> HttpResponse:
        name = " ".join(re.findall(r"[^\W_]+", self.title)) or "Terra Machina"
        headers = {
            "Content-Disposition": content_disposition_header(False, f"{name}.pdf"),
            "Cache-Control": "private, no-cache",
        }
        return HttpResponse(self.pdf(), content_type="application/pdf", headers=headers)


def _compile(project: Any) -> bytes:
    return typst.compile(project, font_paths=_fonts())


def _compile_and_forget(project: dict[str, bytes]) -> bytes:
    """Typst keeps the layouts of its last ten jobs. Ten long ones would hold 350 MB."""
    pdf = _compile(project)
    for _ in range(11):
        _compile(b"")
    return pdf


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode(errors="replace")


def _breakable(value: Any) -> Any:
    """Let a very long word wrap, where it would run out of its box."""
    if isinstance(value, str):
        return _LONG_WORD.sub(lambda word: _STRETCH.sub("\\g<0>\u200b", word[0]), value)
    if isinstance(value, dict):
        return {key: each if key == "url" else _breakable(each) for key, each in value.items()}
    return [_breakable(each) for each in value] if isinstance(value, list | tuple) else value


@cache
def _sources() -> dict[str, bytes]:
    sprite = (settings.ASSETS_DIR / "static/icons/sprite.svg").read_text(encoding="utf-8")
    layouts = {path.name: path.read_bytes() for path in (_HERE / "typst").glob("*.typ")}
    return layouts | {"icons.json": _json(dict(_SYMBOL.findall(sprite)))}


@cache
def _fonts() -> typst.Fonts:
    """Ours, then whatever is installed. Scanning takes longer than a sheet does."""
    return typst.Fonts(font_paths=[_HERE / "fonts"])
