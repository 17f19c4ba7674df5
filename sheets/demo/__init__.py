"""A sample campaign in mid-play."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import cycle
from typing import Any

import yaml
from django.db import transaction

from rules.book import book
from rules.engine.actions import parse_action
from rules.engine.actions.campaign import MoveParty
from sheets import access, play
from sheets.atlas import Atlas
from sheets.demo.visitors import SAMPLE
from sheets.models import Campaign, Event, User
from sheets.play.journal import Ticket, append
from sheets.transfer.character_file import CharacterFile
from sheets.transfer.character_state import to_state
from sheets.transfer.preparations import Preparations, import_preparations


def _script() -> dict[str, Any]:
    text = files(__name__).joinpath("party.yaml").read_text(encoding="utf-8")
    script: dict[str, Any] = yaml.load(text, yaml.CSafeLoader)
    return script


def cast() -> list[str]:
    return [character["name"] for character in _script()["characters"]]


@transaction.atomic
def sample_party(gm: User, players: Sequence[User] = ()) -> Campaign:
    """Without players, the GM holds every character."""
    script = _script()
    campaign = play.create_campaign(gm, script["name"]).seat.campaign
    for player in players:
        play.join(player, campaign.invitation)
    roles = {}
    for file, player in zip(script["characters"], cycle(players or [gm])):
        character, *allies = to_state(CharacterFile.model_validate(file), book())
        play.add_character(player, character, allies, campaign=campaign.pk)
        roles[character.name] = player, character.id

    areas = import_preparations(campaign, Preparations.model_validate(script["preparations"]))
    atlas = Atlas.of(campaign.scenarios.get())
    places = {str(key): atlas.place(area) for key, area in atlas.areas.items()}
    for step in script["evening"]:
        user, actor = roles.get(step.pop("who", None), (gm, None))
        moves = "area" in step
        action = MoveParty(place=places[areas[step["area"]]]) if moves else parse_action(step)
        play.act(user, action, campaign=campaign.pk, character=actor)
    Event.objects.filter(campaign=campaign).update(typed=False)
    append(Ticket(gm, None, ""), access.seat_at(gm, campaign.pk), SAMPLE, [])
    campaign.refresh_from_db()
    return campaign
