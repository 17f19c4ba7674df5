"""Uploaded pictures. Each is served as a WebP of modest size, without its metadata."""

from io import BytesIO
from typing import IO
from uuid import UUID

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.http import HttpResponse
from django.utils import timezone
from PIL import Image, ImageOps

from rules.engine.refusals import Invalid
from sheets import limits
from sheets.models import Picture, User

MEGABYTE = 2**20
MAX_MEGABYTES, MAX_MEGAPIXELS = 15, 50
PORTRAIT_SIDE, HANDOUT_SIDE = 512, 1600
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def encode(upload: IO[bytes] | None, side: int = HANDOUT_SIDE, *, square: bool = False) -> bytes:
    """Slow, so call it before taking a campaign's lock."""
    data = upload.read(MAX_MEGABYTES * MEGABYTE + 1) if upload else b""
    if not data:
        raise Invalid("Choose a picture first.", "picture")
    if len(data) > MAX_MEGABYTES * MEGABYTE:
        raise Invalid(f"A picture is at most {MAX_MEGABYTES} MB.", "picture")
    too_large = Invalid(f"A picture is at most {MAX_MEGAPIXELS} megapixels.", "picture")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as original:
            if original.width * original.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            if _is_fit(original, len(data), side, square):
                original.load()
                return data
            original.draft("RGB", (side, side))
            image = ImageOps.exif_transpose(original).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Invalid("That is not a whole JPEG, PNG, WebP or GIF picture.", "picture") from error
    if square:
        # Faces tend to be above the middle.
        image = ImageOps.fit(image, (min(side, *image.size),) * 2, centering=(0.5, 0.3))
    image.thumbnail((side, side))
    image.save(webp := BytesIO(), "WEBP", quality=82)
    return webp.getvalue()


def _is_fit(image: Image.Image, size: int, side: int, square: bool) -> bool:
    """Such as one from an exported file, which would blur a little with each move."""
    return (
        image.format == "WEBP"
        and not getattr(image, "is_animated", False)
        and not image.info.keys() & {"exif", "xmp", "icc_profile"}
        and max(image.size) <= side
        and (image.width == image.height or not square)
        and size <= 1024 + image.width * image.height
    )


def encode_portrait(upload: IO[bytes] | None) -> bytes:
    return encode(upload, PORTRAIT_SIDE, square=True)


def megabytes_of(user: User) -> float:
    held: int = user.pictures.aggregate(size=Sum(Length("webp"), default=0))["size"]
    return held / MEGABYTE


def make_room(user: User, megabytes: float) -> None:
    """Pictures that are only kept for an undo give way to new ones."""
    try:
        limits.PICTURE_MEGABYTES.check(megabytes_of(user), megabytes)
    except limits.LimitReached:
        unused().filter(uploader=user).delete()
        limits.PICTURE_MEGABYTES.check(megabytes_of(user), megabytes)


def store(user: User, webp: bytes) -> Picture:
    make_room(user, len(webp) / MEGABYTE)
    return Picture.objects.create(uploader=user, webp=webp)


def set_aside(picture: UUID | None) -> None:
    if picture:
        Picture.objects.filter(pk=picture).update(set_aside=timezone.now())


def unused() -> QuerySet[Picture]:
    return Picture.objects.filter(characters=None, handouts=None).only("pk")


def respond(picture: Picture) -> HttpResponse:
    """For a view that has checked access. A picture never changes, so a browser may keep it."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(picture.webp), content_type="image/webp", headers=headers)
