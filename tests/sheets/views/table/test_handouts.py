from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from sheets.models import GmNotes, Handout, Picture


def picture():
    Image.new("RGB", (40, 30), "teal").save(png := BytesIO(), "PNG")
    return SimpleUploadedFile("map.png", png.getvalue())


@pytest.fixture
def letter(send, gm, mira, bram):
    send(gm, "new_handout", title="The letter", text="Come **now**.", picture=picture())
    return Handout.objects.get()


def test_a_handout_reaches_exactly_its_audience(
    send, read, client_for, at, gm, player, teammate, mira, letter
):
    def sees(user):
        text = "<strong>now</strong>" in read(user, "handouts")
        image = client_for(user).get(at("handout_picture", letter.picture_id))
        assert (image.status_code == 200) == text
        return text

    for audience, readers in [
        ("gm", [gm]),
        (mira.pk, [gm, player]),
        ("table", [gm, player, teammate]),
        ("gm", [gm]),
    ]:
        send(gm, "show_handout", letter.pk, audience=audience)
        assert [user for user in (gm, player, teammate) if sees(user)] == readers


def test_the_reader_is_told_on_their_sheet(send, client_for, gm, player, teammate, mira, letter):
    send(gm, "show_handout", letter.pk, audience=mira.pk)
    assert "The letter" in client_for(player).get(f"/characters/{mira.pk}/").text
    assert "The letter" not in client_for(teammate).get(f"/characters/{mira.pk}/").text


def test_markdown_carries_no_tags_scripts_or_outside_pictures(send, read, gm):
    text = "<b onclick=x>raw</b> [a](javascript:alert(1)) ![b](http://far.test/b.png)\n\n# Top"
    send(gm, "new_handout", title="<u>Title</u>", text=text)
    page = read(gm, "handouts")
    for markup in ("<b onclick", 'href="javascript', 'src="http://far', "<u>", "<h1>Top"):
        assert markup not in page
    assert "<h3>Top</h3>" in page


@pytest.mark.parametrize(
    "bad",
    [
        {"title": " "},
        {"text": "x" * 20_001},
        {"text": "a\x00b"},
        {"audience": "nobody"},
        {"picture": SimpleUploadedFile("map.png", b"no picture")},
    ],
    ids=lambda bad: next(iter(bad)),
)
def test_a_bad_field_is_named_and_nothing_is_stored(send, gm, bad):
    assert [send(gm, "new_handout", **{"title": "Map"} | bad).json()["field"]] == list(bad)
    assert not Handout.objects.exists()


def test_a_repeated_submission_makes_one_handout(client_for, at, gm):
    for _ in range(2):
        fields = {"title": "Map", "picture": picture()}
        client_for(gm).post(at("new_handout"), fields, headers={"Idempotency-Key": "once"})
    assert (Handout.objects.count(), Picture.objects.count()) == (1, 1)


def test_a_picture_goes_when_it_is_replaced_and_stays_for_the_undo_of_a_deletion(send, gm, letter):
    send(gm, "edit_handout", letter.pk, title="Map", picture=picture())
    assert Picture.objects.get() == Handout.objects.get().picture != Picture(pk=letter.picture_id)
    assert "Undo" in send(gm, "delete_handout", letter.pk).content.decode()
    assert (Handout.objects.count(), Picture.objects.count()) == (0, 1)


def test_an_edit_of_a_stale_handout_shows_both_texts(send, gm, letter):
    answer = send(gm, "edit_handout", letter.pk, title="Map", text="Stay away.", was="Older")
    assert (answer.status_code, Handout.objects.get().text) == (409, "Come **now**.")
    assert "Stay away." in answer.text
    assert "Come **now**." in answer.text


def test_two_gms_writing_notes_at_once_lose_neither_text(send, read, gm):
    send(gm, "gm_notes", text="The duke\r\ndid it.", was="")
    second = send(gm, "gm_notes", text="It was the cook.", was="")
    assert second.status_code == 409
    assert "The duke\ndid it." in second.text
    assert "It was the cook." in second.text
    send(gm, "gm_notes", text="Both did.", was="The duke\r\ndid it.")
    assert GmNotes.objects.get().text == "Both did."
    assert "Both did." in read(gm, "gm_notes")
