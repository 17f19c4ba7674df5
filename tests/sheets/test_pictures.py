from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from rules.engine.refusals import Invalid, Refusal
from sheets import limits, pictures, play
from sheets.models import Picture, Share
from sheets.play import trash
from sheets.play.portraits import set_portrait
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
    mira, oren = make_character(player), make_character(player)
    set_portrait(player, mira.pk, bytes(700_000))
    with pytest.raises(limits.LimitReached):
        set_portrait(player, oren.pk, bytes(700_000))


def test_a_picture_that_is_only_kept_for_undo_gives_way_to_a_new_one(player, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_MEGABYTES", limits.Quota("MB", 1))
    mira = make_character(player)
    set_portrait(player, mira.pk, bytes(700_000))
    replaced = set_portrait(player, mira.pk, bytes(600_000))
    with pytest.raises(Refusal, match="Its portrait has been deleted since"):
        play.undo(player, replaced.event.pk)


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


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
def test_a_removed_portrait_is_kept_unseen_for_30_days(client_for, player, days, kept):
    mira, client = make_character(player), client_for(player)
    upload(client, mira)
    client.post(f"/characters/{mira.pk}/portrait/", {"remove": "true"})
    assert client.get(f"/portraits/{Picture.objects.get().pk}.webp").status_code == 404
    Picture.objects.update(set_aside=timezone.now() - timedelta(days=days))
    trash.empty_old_trash()
    assert Picture.objects.exists() == kept


def test_closing_an_account_erases_its_former_portraits_too(client_for, player):
    mira, client = make_character(player), client_for(player)
    upload(client, mira), upload(client, mira)
    trash.close_account(player)
    assert not Picture.objects.exists()
