from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rules.engine.refusals import Invalid
from sheets import limits, pictures
from sheets.models import Character, Picture, Share
from tests.factories import make_campaign, make_character


def drawn(size=(900, 600), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, "white").save(file := BytesIO(), kind, **options)
    return file.getvalue()


def encoded(data, encode=pictures.encode):
    return Image.open(BytesIO(encode(BytesIO(data))))


@pytest.mark.parametrize("kind", pictures.FORMATS)
def test_a_picture_becomes_webp_no_larger_than_needed(kind):
    image = encoded(drawn((3200, 800), kind))
    assert (image.format, image.size) == ("WEBP", (1600, 400))


@pytest.mark.parametrize(("size", "side"), [((900, 600), 512), ((40, 90), 40)])
def test_a_portrait_is_square_and_never_enlarged(size, side):
    assert encoded(drawn(size), pictures.encode_portrait).size == (side, side)


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Phone maker"
    webp = pictures.encode(BytesIO(drawn((90, 60), "JPEG", exif=exif)))
    assert Image.open(BytesIO(webp)).size == (60, 90)
    assert b"Phone maker" not in webp


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: b"", "Choose a picture"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole"),
        (lambda: drawn()[:200], "not a whole"),
        (lambda: drawn((8000, 8000), mode="1"), "megapixels"),
        (lambda: bytes(16 * 2**20), "15 MB"),
    ],
)
def test_what_is_no_fit_picture_is_refused_with_the_reason(data, why):
    with pytest.raises(Invalid, match=why):
        pictures.encode(BytesIO(data()))


def test_an_account_has_a_quota(player, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_MEGABYTES", limits.Quota("MB", 1))
    pictures.store(player, bytes(700_000))
    with pytest.raises(limits.LimitReached):
        pictures.store(player, bytes(700_000))


def upload(client, character):
    picture = SimpleUploadedFile("me.png", drawn())
    return client.post(f"/characters/{character.pk}/portrait/", {"picture": picture})


def test_a_portrait_is_seen_by_the_table_and_its_links_alone(
    client, client_for, gm, player, teammate, outsider
):
    campaign = make_campaign(gm, player, teammate)
    mira, oren = make_character(player, campaign), make_character(teammate, campaign)
    assert upload(client_for(teammate), mira).status_code == 403
    assert upload(client_for(player), mira).status_code == 200
    address = f"/portraits/{Picture.objects.get().pk}.webp"
    assert client_for(teammate).get(address)["Content-Type"] == "image/webp"
    assert client_for(outsider).get(address).status_code == client.get(address).status_code == 404
    for shown, status in ((None, 200), (mira, 200), (oren, 404)):
        share = Share.objects.create(campaign=campaign, character=shown)
        assert client.get(address, {"share": share.token}).status_code == status


def test_a_portrait_that_is_replaced_or_removed_is_deleted(client_for, player):
    mira, client = make_character(player), client_for(player)
    upload(client, mira), upload(client, mira)
    assert Character.objects.get().portrait == Picture.objects.get()
    client.post(f"/characters/{mira.pk}/portrait/", {"remove": "true"})
    assert not Picture.objects.exists()
