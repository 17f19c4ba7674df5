"""Every URL and API route, as six kinds of visitor. routes.txt says who gets through."""

import re
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Template
from urllib.parse import parse_qsl
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver
from pypdf import PdfReader

from benchmarks.seeding import routes
from benchmarks.world import PARAMETER
from sheets.models import ApiToken
from tests.sheets.access.world import GM_SECRETS, OWNER_SECRETS, make_world

API = "/api/v1/"
PARTY = {"owner", "member", "gm"}
WHO = {
    "anyone": {*PARTY, "removed", "outsider", "signed out"},
    "users": {*PARTY, "removed", "outsider"},
    "party": PARTY,
    "control": {"owner", "gm"},
    "owner": {"owner"},
    "gm": {"gm"},
}
VISITORS = sorted(WHO["anyone"])
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!sheets_ratecounter|django_session)')


@dataclass(frozen=True)
class Call:
    method: str
    route: str
    fields: str
    allowed: set

    def __str__(self):
        return f"{self.method} {self.route}?{self.fields}"


@cache
def patterns():
    found = routes(get_resolver().url_patterns)
    # The API's root answers 404 to all; it exists so that the API has an address.
    return {name.replace(API, "api:"): pattern for name, pattern in found if name != API}


def calls():
    for line in Path(__file__).with_name("routes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            method, who, *entries = line.split()
            for route, _, fields in (entry.partition("?") for entry in entries):
                yield Call(method, route, fields, WHO[who.rstrip(":")])


def unlisted_methods():
    """A method that a route does not list must be no wider a door than those that it does."""
    listed = list(calls())
    for route, example in {call.route: call for call in listed}.items():
        same = [call for call in listed if call.route == route]
        for method in sorted({"GET", "POST", "DELETE"} - {call.method for call in same}):
            yield replace(example, method=method, allowed=set().union(*(c.allowed for c in same)))


class Writes(list):
    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if WRITE.match(sql) and (sql.startswith("INSERT") or context["cursor"].rowcount):
            self.append(sql)
        return result


class Visitor:
    def __init__(self, user, values):
        self.values, self.browser = values, Client()
        self.bearer = {"Authorization": f"Bearer {ApiToken.issue(user, 'test')}"} if user else {}
        if user:
            self.browser.force_login(user)

    def make(self, call):
        """The answer, and whatever it wrote. The world stays as it was."""
        fields = dict(parse_qsl(Template(call.fields).substitute(self.values), True))

        def argument(at):
            return (
                f"{at[1]}/{fields.pop(at[2], None) or self.values.get(at[2]) or self.values[at[1]]}"
            )

        path, client, options = PARAMETER.sub(argument, patterns()[call.route]), Client(), {}
        if "file" in fields:
            fields["file"] = SimpleUploadedFile("file.json", fields["file"].encode())
        elif path.startswith(API) and call.method != "GET":
            fields = {k.removesuffix("[]"): [v] if "[]" in k else v for k, v in fields.items()}
            options["content_type"] = "application/json"
        if path.startswith(API):
            options["headers"] = self.bearer
        else:
            client.cookies = deepcopy(self.browser.cookies)
        with transaction.atomic(), connection.execute_wrapper(writes := Writes()):
            response = getattr(client, call.method.lower())(path, fields, **options)
            response.words = words_in(response.getvalue())
            transaction.set_rollback(True)
        return response, writes

    def finds(self, call, secrets):
        words = self.make(call)[0].words.lower()
        return [f"{call}: {secret}" for secret in secrets if secret.lower() in words]


def words_in(body):
    if body.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(BytesIO(body)).pages)
    if body.startswith(b"PK"):
        archive = ZipFile(BytesIO(body))
        return " ".join(words_in(archive.read(name)) for name in archive.namelist())
    return body.decode(errors="replace")


def kept_out(response):
    to_sign_in = response.get("Location", "").startswith("/login/?next=")
    return to_sign_in or response.status_code in (401, 403, 404, 405)


@pytest.fixture
def visit(gm, player, teammate, outsider, make_user):
    removed = make_user("Removed")
    users = {
        "gm": gm,
        "owner": player,
        "member": teammate,
        "removed": removed,
        "outsider": outsider,
    }
    return lambda who, **scene: Visitor(
        users.get(who), make_world(gm, player, teammate, removed, **scene)
    )


def test_every_route_is_listed():
    assert patterns().keys() == {call.route for call in calls()}, "Update routes.txt."


@pytest.mark.parametrize("who", VISITORS)
def test_each_route_lets_in_exactly_those_whom_it_should(visit, who):
    visitor, faults = visit(who), []
    for call in [*calls(), *(c for c in unlisted_methods() if who not in c.allowed)]:
        response, wrote = visitor.make(call)
        if kept_out(response) == (who in call.allowed) or response.status_code >= 500:
            faults.append(f"{call} answers {response.status_code}")
        elif wrote and who not in call.allowed:
            faults.append(f"{call} writes before it refuses")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("fighting", [True, False], ids=["in a fight", "at peace"])
@pytest.mark.parametrize("who", sorted({*VISITORS} - {"gm"}))
def test_no_answer_holds_what_the_visitor_may_not_see(visit, who, fighting):
    visitor, leaks = visit(who, fighting=fighting), []
    secrets = GM_SECRETS if who == "owner" else GM_SECRETS + OWNER_SECRETS
    for call in calls():
        links = [visitor.values[key] for key in ("join", "display") if key != call.route]
        names = ["The Long Road", "Mira"] if who not in PARTY | call.allowed else []
        leaks += visitor.finds(call, [*secrets, *links, *names])
    if who == "removed":
        # Their character took its history along.
        visitor.values |= dict.fromkeys(["character_id", "characters"], visitor.values["former"])
        for call in (each for each in calls() if "characters/<" in patterns()[each.route]):
            leaks += visitor.finds(call, [*secrets, "Dara rolls Knowledge"])
    assert not leaks, "\n".join(leaks)


def test_the_gm_is_sent_each_of_those_secrets(visit):
    gm = visit("gm")
    words = " ".join(gm.make(call)[0].words for call in calls() if call.method == "GET")
    links = (gm.values["join"], gm.values["display"])
    assert [each for each in (*GM_SECRETS, *OWNER_SECRETS, *links) if each not in words] == []
