"""Links that work on other people's devices."""

from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest | None, path: str) -> str:
    """For invitations and QR codes: the GM may be on localhost, where no phone can follow."""
    if base := settings.PUBLIC_URL or settings.LAN_URL:
        return base + path
    return request.build_absolute_uri(path) if request else f"http://127.0.0.1:8000{path}"


def only_this_computer() -> bool:
    """Whether those links stop at this machine, so that a page should suggest `--lan`."""
    return not (settings.PUBLIC_URL or settings.LAN_URL)
