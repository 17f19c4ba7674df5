"""What people type stays text on every page, in every PDF, file name and spreadsheet."""

import csv
import html
import json
import re
from collections import Counter
from io import BytesIO
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve
from openpyxl import load_workbook

from sheets.models import Character, User
from tests.factories import do
from tests.sheets.access.test_routes import words_in
from tests.sheets.transfer.test_campaigns import SAMPLE, imported

MARKUP = "=1+1\"'><zz a={{7*7}}>#panic()$*\\"
TYPED = {
    "name", "title", "text", "note", "notes", "gm_notes", "goal", "description", "author",
    "source", "working", "plan", "mechanism",
}  # fmt: skip
HOMEBREW = {
    "monsters": [{"slug": "a", "name": "A", "hp": 9, "attacks": [{"name": "B", "dice": "d6"}]}],
    "items": [{"slug": "c", "name": "C", "note": ""}],
    "custom_skills": [{"slug": "d", "name": "D", "note": ""}],
    "classes": [{"slug": "e", "name": "E", "skills": [{"slug": "f", "name": "F"}]}],
}
ADDRESS = re.compile(r'(?:href|hx-get|data-panel|action)="([/?][^"#]*)')


def marked(part, key=None):
    if isinstance(part, dict):
        return {name: marked(inner, name) for name, inner in part.items()}
    if isinstance(part, list):
        return [marked(inner) for inner in part]
    return f"{MARKUP}{part[:20]}" if key in TYPED and isinstance(part, str) else part


def crawl(client, *starts):
    """Up to two answers of each route that links lead to."""
    waiting, seen, visits = list(starts), set(starts), Counter()
    while waiting:
        address = waiting.pop(0)
        match = resolve(urlsplit(address).path)
        kind = match.url_name, match.kwargs.get("name"), match.kwargs.get("what")
        visits[kind] += 1
        if visits[kind] > 2:
            continue
        response = client.get(address)
        yield match.url_name, response, (body := response.getvalue())
        if response["Content-Type"].startswith("text/html"):
            links = [
                urljoin(address, html.unescape(each)) for each in ADDRESS.findall(body.decode())
            ]
            for link in links:
                if link not in seen and link.startswith(("/campaigns/", "/characters/")):
                    seen.add(link)
                    waiting.append(link)


def formulas_in(response, body):
    if "spreadsheet" in response["Content-Type"]:
        cells = [c for sheet in load_workbook(BytesIO(body)) for row in sheet.rows for c in row]
        return [cell.value for cell in cells if cell.data_type == "f"]
    if "csv" in response["Content-Type"]:
        rows = csv.reader(body.decode("utf-8-sig").splitlines())
        return [cell for row in rows for cell in row if cell.startswith("=")]
    return []


@pytest.mark.parametrize("role", ["gm", "player"])
def test_markup_in_every_text_stays_text(client_for, gm, player, role):
    sample = json.loads(SAMPLE.read_text(encoding="utf-8"))
    for kind, entries in HOMEBREW.items():
        sample["homebrew"][kind] += entries
    User.objects.update(name=MARKUP)
    campaign = imported(gm, marked(sample))
    campaign.memberships.create(user=player)
    Character.objects.update(owner=player)
    do(gm, campaign, "request_roll", skill="sense", note=MARKUP)
    shown, client = set(), client_for({"gm": gm, "player": player}[role])
    for route, response, body in crawl(client, "/", f"/campaigns/{campaign.pk}/"):
        assert response.status_code < 500, route
        assert not formulas_in(response, body), route
        assert not re.search(r"[<>=#\\]", response.get("Content-Disposition", "").partition("=")[2])
        if response["Content-Type"].startswith("text/html"):
            assert b"<zz" not in body, route
        if "panic()" in words_in(body):
            shown.add(route)
    assert {"sheet", "gear", "campaign_log", "character_pdf", "party_pdf", "handouts"} <= shown
