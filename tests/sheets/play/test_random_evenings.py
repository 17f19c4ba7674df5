"""Random play with random undo loses nothing: it exports whole, and unwinds to where it began."""

from contextlib import suppress
from random import Random

import pytest
from django.http import Http404

from rules.engine.actions import parse_action
from rules.engine.refusals import Refusal
from sheets import access, play
from sheets.models import Area, Encounter, Scenario
from sheets.play.handover import hand_over
from sheets.play.history import log
from sheets.play.preparing import EDITS, edit
from sheets.transfer.preparations import Preparations, import_preparations
from tests.actions import random_action
from tests.factories import make_campaign, preparations_of
from tests.rules.engine.test_random_fights import new_game, next_move
from tests.sheets.play.test_row_changes import CAVE, WOLF
from tests.sheets.transfer.test_campaigns import exported, imported, numbered

pytestmark = pytest.mark.django_db
SEEDS, STEPS = [*range(4), 240], 80
EDITED = {
    "enter_area": Area, "delete_area": Area, "delete_encounter": Encounter,
    "start_encounter": Encounter, "end_scenario": Scenario, "delete_scenario": Scenario,
}  # fmt: skip


def state(gm, campaign):
    seat = access.seat_at(gm, campaign.pk)
    owners = {key: card.owner for key, card in seat.cards.items()}
    return seat.game.characters, seat.game.table, owners, preparations_of(campaign)


def take_a_step(source, gm, player, campaign):
    game, chance = access.seat_at(gm, campaign.pk).game, source.random()
    me = source.choice(list(game.characters.values()))
    if chance < 0.15:
        user = source.choice([gm, player])
        entry = source.choice(log(access.seat_at(user, campaign.pk), limit=6))
        play.undo(user, entry.id, confirm=True)
    elif chance < 0.25:
        action, model = source.choice(list(EDITED.items()))
        rows = model.objects.all()
        for row in source.sample(list(rows), min(1, len(rows))):
            edit(gm, campaign.pk, EDITS[action](**{model._meta.model_name: row.pk}))
    elif chance < 0.28:
        hand_over(gm, me.id, source.choice([None, gm.pk, player.pk]))
    elif chance < 0.45 or not game.party:
        play.act(gm, random_action(source, game, me), character=me.id)
    else:
        fields, actors = next_move(source, game)
        user = player if actors and source.random() < 0.5 else gm
        play.act(user, parse_action(fields), campaign=campaign.pk, characters=actors)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_evening_exports_whole_and_unwinds(gm, player, outsider, seed, monkeypatch):
    source, campaign = Random(seed), make_campaign(gm, player)
    monkeypatch.setattr("rules.engine.dice.SystemRandom", lambda: source)
    import_preparations(campaign, Preparations(scenarios=[CAVE], encounters=[WOLF]))
    for character in new_game(source).characters.values():
        play.add_character(player, character, campaign=campaign.pk)
    before = state(gm, campaign)
    for _ in range(STEPS):
        with suppress(Refusal, Http404):
            take_a_step(source, gm, player, campaign)
    file = exported(gm, campaign)
    assert len(file["log"]) > STEPS / 3
    assert numbered(exported(outsider, imported(outsider, file))) == numbered(file)
    standing = campaign.events.filter(undoable=True, undone=False).order_by("-number")
    while standing.exists():
        assert any(is_undone(gm, event) for event in standing.all()), why_stuck(gm, standing[0])
    assert state(gm, campaign) == before


def is_undone(gm, event):
    return why_stuck(gm, event) is None


def why_stuck(gm, event):
    try:
        play.undo(gm, event.pk, confirm=True)
    except Refusal as refusal:
        return f"{event.action}: {refusal}"
    return None
