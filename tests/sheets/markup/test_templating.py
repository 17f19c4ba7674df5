import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from rules.engine.terms import ELEMENTS, STATS, STATUSES
from sheets.markup.templating import ago, attrs, hue

STATIC = settings.ASSETS_DIR / "static"


def test_attributes_are_escaped_and_left_out_when_off():
    written = attrs({"data_open": '"><b>', "required": True, "hidden": False, "id": None, "min": 0})
    assert written == ' data-open="&#34;&gt;&lt;b&gt;" required min="0"'


def test_every_hue_has_a_class():
    theme = (STATIC / "css/theme.css").read_text()
    assert all(f".{hue(degrees)} {{" in theme for degrees in range(360))


def test_every_icon_that_a_template_names_is_in_the_sprite():
    drawn = set(re.findall(r'id="([^"]+)"', (STATIC / "icons/sprite.svg").read_text()))
    source = "".join(f.read_text() for f in (settings.ASSETS_DIR / "templates").rglob("*.html"))
    named = re.findall(r'(?:\bicon\(|symbol=)"([a-z-]+)"(?! ~)', source)
    assert {*named, *STATS, *STATUSES, *ELEMENTS} - drawn == set()


@pytest.mark.parametrize(("minutes", "said"), [(0, "just now"), (5, "5 min ago"), (130, "2 h ago")])
def test_recent_times_are_relative(minutes, said):
    assert ago(timezone.now() - timedelta(minutes=minutes)) == said
