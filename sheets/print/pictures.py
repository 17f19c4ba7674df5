"""Portraits and QR codes, in the forms that a PDF takes most quickly."""

from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO

import segno
from PIL import Image, ImageOps

from sheets.access import Seat
from sheets.models import Picture

PORTRAIT_PIXELS = (360, 360)
_WRAPPER = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
    b'<image width="1" height="1" href="data:image/jpeg;base64,%s"/></svg>'
)


def portraits(seat: Seat, character_ids: Iterable[str], grey: bool) -> dict[str, bytes]:
    """An SVG for each of these characters that has a portrait."""
    wanted = {key: picture for key in character_ids if (picture := seat.cards[key].portrait)}
    stored = Picture.objects.in_bulk(wanted.values())
    return {
        key: _svg(bytes(stored[picture].webp), grey)
        for key, picture in wanted.items()
        if picture in stored
    }


@lru_cache(maxsize=32)
def _svg(webp: bytes, grey: bool) -> bytes:
    """Typst takes only text, and copies a JPEG into the PDF without working on it."""
    square = ImageOps.fit(Image.open(BytesIO(webp)).convert("RGBA"), PORTRAIT_PIXELS)
    on_white = Image.alpha_composite(Image.new("RGBA", square.size, "white"), square)
    file = BytesIO()
    on_white.convert("L" if grey else "RGB").save(file, "JPEG", quality=88)
    return _WRAPPER % b64encode(file.getvalue())


def qr_code(url: str) -> bytes:
    """As SVG. Any mask scans, and choosing the best would take a third of a sheet's time."""
    file = BytesIO()
    segno.make_qr(url, error="l", mask=2).save(file, kind="svg", border=0)
    return file.getvalue()
