"""A campaign too large for one document travels as a zip of parts."""

import json
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from PIL import Image

from rules.engine.content import Content
from rules.engine.refusals import Refusal
from sheets import access, limits, pictures, play
from sheets.demo import sample_party
from sheets.models import Campaign, Handout, Picture
from sheets.play import homebrew
from sheets.transfer import campaign_export, documents
from sheets.transfer.campaign_import import import_campaign
from tests.sheets.transfer.test_campaigns import exported, numbered

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(gm):
    campaign = sample_party(gm)
    beasts = Content(monsters=[{"slug": f"b{n}", "name": "Beast", "hp": 9} for n in range(20)])
    play.change(gm, campaign.pk, lambda seat: homebrew.summary(homebrew.store(seat, beasts)))
    for number in range(3):
        noise = Image.frombytes("RGB", (64, 64), Random(number).randbytes(64 * 64 * 3))
        noise.save(png := BytesIO(), "PNG")
        picture = pictures.store(gm, pictures.encode(BytesIO(png.getvalue())))
        Handout.objects.create(campaign=campaign, title=f"Map {number}", picture=picture)
    return campaign


@pytest.fixture
def parts(gm, campaign, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(campaign_export, "PART_BYTES", 2000)
        file, name = campaign_export.export_campaign(access.seat_at(gm, campaign.pk))
    assert name == "the-drowned-foundry.campaign.zip"
    with file, ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return BytesIO(file.getvalue())


def test_a_campaign_larger_than_any_one_document_imports_equal(gm, outsider, campaign, parts):
    assert sum(map(len, parts.values())) > 3 * max(map(len, parts.values()))
    copy = import_campaign(outsider, zipped(parts)).seat.campaign
    assert numbered(exported(outsider, copy)) == numbered(exported(gm, campaign))


def test_a_zip_that_a_mac_unpacked_and_packed_again_imports(outsider, parts):
    repacked = {f"foundry/{name}": data for name, data in reversed(parts.items())}
    repacked["__MACOSX/foundry/._part-0001.json"] = b"\0\5\26\7"
    assert import_campaign(outsider, zipped(repacked)).seat.campaign.handouts.count() >= 3


def test_pictures_may_take_an_account_past_its_quota_once(outsider, parts, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_MEGABYTES", limits.Quota("MB", 0.001))
    import_campaign(outsider, zipped(parts))
    with pytest.raises(limits.LimitReached):
        import_campaign(outsider, zipped(parts))
    assert outsider.pictures.count() == 3


def test_a_repeated_key_imports_once(outsider, parts):
    first, again = (import_campaign(outsider, zipped(parts), "tap").seat for _ in range(2))
    assert (first.campaign, Campaign.objects.count()) == (again.campaign, 2)


def test_a_zip_is_refused_by_its_unpacked_size(outsider, monkeypatch):
    monkeypatch.setattr(documents, "MAX_UNPACKED_MEGABYTES", 1)
    with pytest.raises(Refusal, match="over the limit of 1 MB"):
        import_campaign(outsider, zipped({f"{n}.json": " " * 600_000 for n in range(2)}))


def without(parts, index):
    return zipped({name: data for name, data in parts.items() if name != [*parts][index]})


def with_a_bad_last_part(parts):
    last = json.loads(parts[max(parts)]) | {"log": [{"time": "late"}]}
    return zipped(parts | {max(parts): json.dumps(last)})


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda parts: without(parts, 1), "Part 2 of the campaign is missing"),
        (lambda parts: without(parts, -1), "is missing"),
        (lambda parts: BytesIO(parts[min(parts)]), "Part 2 of the campaign is missing"),
        (lambda parts: BytesIO(parts[max(parts)]), "Part 1 of the campaign is missing"),
        (lambda parts: zipped(parts | {"z.json": parts[min(parts)]}), "more than one campaign"),
        (lambda parts: BytesIO(zipped(parts).read()[:-30]), "zip is damaged"),
        (lambda parts: zipped(parts | {str(n): "" for n in range(1024)}), "too many files"),
        (with_a_bad_last_part, "log › 1"),
    ],
)
def test_an_incomplete_zip_is_refused_and_leaves_nothing(outsider, parts, damage, why):
    before = Campaign.objects.count(), Picture.objects.count()
    with pytest.raises(Refusal, match=why):
        import_campaign(outsider, damage(parts))
    assert (Campaign.objects.count(), Picture.objects.count()) == before
