import json
import re
from contextlib import suppress
from io import BytesIO
from math import nan
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from rules.engine.refusals import Refusal
from rules.models import Pack
from sheets import access, play
from sheets.demo import sample_party
from sheets.models import Campaign, Event, GmNotes, Handout, Picture
from sheets.play.history import history
from sheets.transfer.accounts import export_account
from sheets.transfer.campaign_export import export_campaign
from sheets.transfer.campaign_import import import_campaign
from tests.actions import random_action
from tests.documents import assert_holds
from tests.factories import do

pytestmark = pytest.mark.django_db
SAMPLE = Path(__file__).parent / "samples" / "campaign-1.json"
CIRCULAR = {
    "slug": "ouroboros",
    "name": "Ouroboros",
    "prerequisites": ["ouroboros"],
    "skills": [{"slug": "bite", "name": "Bite"}],
}


def numbered(document):
    """The document with each id replaced by its order of appearance."""
    ids = {}
    text = json.dumps(document, sort_keys=True)
    for found in re.findall(r'"id": "([0-9a-f-]{36})"', text):
        ids.setdefault(found, f"id{len(ids)}")
    uuid = r"[0-9a-f]{8}-[0-9a-f-]{27}"
    document = json.loads(re.sub(uuid, lambda m: ids.setdefault(m[0], f"id{len(ids)}"), text))
    for event in document["log"]:
        event["characters"].sort()
    return document


def exported(gm, campaign):
    return json.load(export_campaign(access.seat_at(gm, campaign.pk)).file)


def imported(user, document):
    return import_campaign(user, BytesIO(json.dumps(document).encode())).seat.campaign


@pytest.mark.parametrize("seed", range(3))
def test_a_campaign_exports_and_imports_equal(gm, outsider, seed):
    source, campaign = Random(seed), sample_party(gm)
    game = access.seat_at(gm, campaign.pk).game
    Handout.objects.create(campaign=campaign, title="Map", audience=next(iter(game.characters)))
    GmNotes.objects.create(campaign=campaign, text="The furnace is alive.")
    for step in range(30):
        if step == 20:
            game = do(gm, campaign, "start_fight", enemies=["madbot", "sawbot"]).seat.game
        me = source.choice(list(game.characters.values()))
        with suppress(Refusal):
            game = play.act(gm, random_action(source, game, me), character=me.id).seat.game
    file = exported(gm, campaign)
    assert numbered(exported(outsider, imported(outsider, file))) == numbered(file)


def test_the_kept_version_1_file_opens_whole_and_plays_on(gm):
    sample = json.loads(SAMPLE.read_text(encoding="utf-8"))
    campaign = imported(gm, sample)
    assert_holds(numbered(exported(gm, campaign)), numbered(sample))
    seat = do(gm, campaign, "counterattack", dice=[2, 2]).seat
    assert "counterattack" in [each.action for each in history(seat, seat.game.fight.turn)]
    assert {card.owner for card in seat.cards.values()} == {None}


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda file: file.update(version=2), "version 2"),
        (lambda file: file["characters"][3].update(bux=-5), "Bux must be"),
        (lambda file: file["table"]["fight"].update(turn="nobody"), "order of play"),
        (lambda file: file["table"].update(stash="none"), "table is damaged"),
        (lambda file: file["preparations"].update(scenarios=[]), "no scenario has"),
        (
            lambda file: file["preparations"]["scenarios"].extend(
                file["preparations"]["scenarios"]
            ),
            "same id",
        ),
        (lambda file: file["homebrew"].update(classes=[CIRCULAR]), "Ouroboros"),
        (lambda file: file["log"][6]["facts"][0]["roll"].update(odds=[nan, 0, 0]), "NaN"),
        (lambda file: file["log"][0].update(time="yesterday"), "log › 1 › time"),
    ],
)
def test_a_damaged_file_is_refused_and_changes_nothing(gm, damage, why):
    file = json.loads(SAMPLE.read_text(encoding="utf-8"))
    damage(file)
    with pytest.raises(Refusal, match=why):
        imported(gm, file)
    assert not any(model.objects.exists() for model in (Campaign, Event, Pack, Picture))


def test_a_player_downloads_their_own_characters_and_no_secrets(gm, player, teammate):
    sample_party(gm, [player, teammate])
    assert ZipFile(export_account(player)).namelist() == [
        "account.json",
        "characters/1-kaia.json",
        "characters/2-rook.json",
    ]
    assert "campaigns/1-the-drowned-foundry.campaign.json" in ZipFile(export_account(gm)).namelist()
