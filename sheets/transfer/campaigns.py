"""Exporting and importing a whole campaign."""

import re
from base64 import b64encode
from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid4

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from rules.engine.changes import TABLE_JSON, read_table
from rules.engine.content import Content
from rules.engine.facts import GM, TABLE, widest_audience
from rules.engine.game import Game
from rules.engine.refusals import Invalid, refuse_if
from rules.engine.schema import explain
from rules.engine.wrap_up import tidy
from rules.models import KINDS, Pack
from sheets import limits, pictures
from sheets.access import Seat
from sheets.models import Campaign, Event, GmNotes, Handout, Mention, User, storage
from sheets.play.history import facts_json
from sheets.play.journal import Played, Ticket, append, once
from sheets.play.roster import _found as found
from sheets.transfer.campaign_file import CampaignFile, EventFile, broken_table
from sheets.transfer.character_state import to_state
from sheets.transfer.characters import export_character, give_portraits, picture_in, portraits_in
from sheets.transfer.documents import check_size, read_json, validate
from sheets.transfer.preparations import export_preparations, import_preparations

MAX_MEGABYTES = 60
_UUID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def export_campaign(seat: Seat) -> dict[str, Any]:
    seat.require_gm()
    campaign, game = seat.campaign, seat.game
    characters = []
    for leader in (each for each in game.characters.values() if not each.is_ally):
        file = {"id": leader.id, **export_character(seat, leader.id)}
        for part, ally in zip(file["allies"], game.allies_of(leader), strict=True):
            part["id"] = ally.id
        characters.append(file)
    notes = GmNotes.objects.filter(campaign=campaign).first()
    homebrew = campaign.pack.content() if campaign.pack else Content()
    return {
        "format": "terramachina.campaign",
        "version": 1,
        "name": campaign.name,
        "characters": characters,
        "table": TABLE_JSON.dump_python(game.table, mode="json"),
        "homebrew": homebrew.model_dump(mode="json"),
        "preparations": export_preparations(campaign).model_dump(mode="json"),
        "handouts": [
            {
                "title": each.title,
                "text": each.text,
                "picture": each.picture and b64encode(each.picture.webp).decode(),
                "audience": each.audience,
                "shown": each.shown.isoformat(),
            }
            for each in campaign.handouts.select_related("picture").order_by("shown")
        ],
        "gm_notes": notes.text if notes else "",
        "log": _export_log(campaign),
    }


def _export_log(campaign: Campaign) -> list[dict[str, Any]]:
    mentioned: dict[UUID, list[str]] = {}
    mentions = Mention.objects.filter(event__campaign=campaign, character__campaign=campaign)
    for event, character in mentions.order_by("pk").values_list("event", "character"):
        mentioned.setdefault(event, []).append(str(character))
    told = campaign.events.filter(number__lte=campaign.revision).exclude(audience="")
    return [
        {
            "exchange": str(event.root),
            "author": event.author,
            "action": event.action,
            "actor": event.actor and str(event.actor),
            "characters": mentioned.get(event.pk, []),
            "facts": event.facts,
            "real_dice": event.typed,
            "undone": event.undone,
            "time": event.created.isoformat(),
        }
        for event in told.defer("changes").order_by("number").iterator()
    ]


def _renamed(part: Any, ids: Mapping[str, str]) -> Any:
    """The same JSON with new ids, so that two copies can live on one server."""
    encoded = {old.encode(): new.encode() for old, new in ids.items()}
    return from_json(_UUID.sub(lambda old: encoded.get(old[0], old[0]), to_json(part)))


def import_campaign(user: User, data: bytes, key: str | None = None) -> Played:
    """A new campaign with this user as its GM. Its characters wait, on paper, for their players."""
    check_size(data, MAX_MEGABYTES)
    file = validate(CampaignFile, read_json(data), "campaign")
    limits.PACK_ENTRIES.check(0, sum(len(getattr(file.homebrew, kind)) for kind in KINDS))
    limits.CAMPAIGN_RECORDS.check(0, len(file.handouts))
    portraits = [portraits_in(each) for each in file.characters]
    handout_pictures = [
        pictures.encode(picture_in(each.picture)) if each.picture else None
        for each in file.handouts
    ]
    ticket = Ticket(user, key, "import campaign")

    def write() -> Played:
        seat = found(user, file.name)
        campaign = seat.campaign
        if file.homebrew != Content():
            campaign.pack = Pack.objects.create()
            campaign.pack.put(file.homebrew)
            campaign.pack_revision = campaign.pack.revision
        ids = import_preparations(campaign, file.preparations)
        for character, its_portraits in zip(file.characters, portraits, strict=True):
            states = to_state(character, campaign.catalog)
            give_portraits(user, its_portraits, storage.insert(campaign, None, states))
            for part, state in zip([character, *character.allies], states, strict=True):
                ids[str(part.id)] = state.id
        ids |= {str(event.exchange): str(uuid4()) for event in file.log}
        _import_table(campaign, file.table, ids)
        for handout, webp in zip(file.handouts, handout_pictures, strict=True):
            audience = handout.audience
            Handout.objects.create(
                campaign=campaign,
                picture=pictures.store(user, webp) if webp else None,
                audience=ids.get(str(audience), GM) if isinstance(audience, UUID) else audience,
                **handout.model_dump(include={"title", "text", "shown"}),
            )
        if file.gm_notes:
            GmNotes.objects.create(campaign=campaign, text=file.gm_notes)
        _import_log(campaign, file.log, ids)
        campaign.revision = len(file.log)
        campaign.save()
        return append(ticket, Seat(user, campaign, is_gm=True), "import", [])

    return once(ticket, write)


def _import_table(campaign: Campaign, stored: dict[str, Any], ids: dict[str, str]) -> None:
    try:
        table = read_table(stored)
    except ValidationError as error:
        raise Invalid(f"The file’s table is damaged. {explain(error)}", "file") from error
    refuse_if(broken_table(table))
    for prompt in table.prompts.values():
        ids.setdefault(prompt.exchange, str(uuid4()))
    game: Game = storage.load(campaign).game
    game.table = read_table(_renamed(TABLE_JSON.dump_python(table, mode="json"), ids))
    game.exchange = str(uuid4())
    if game.fight:
        campaign.fight_id = uuid4()
        game.fight.id = str(campaign.fight_id)
    tidy(game)
    campaign.table = TABLE_JSON.dump_python(game.table, mode="json")


def _import_log(campaign: Campaign, log: tuple[EventFile, ...], ids: Mapping[str, str]) -> None:
    dumped = [facts_json(event.facts) for event in log]
    party = {str(each) for each in campaign.characters.values_list("pk", flat=True)}
    events, mentions = [], []
    for number, (event, facts) in enumerate(zip(log, _renamed(dumped, ids), strict=True), start=1):
        audience = widest_audience(event.facts)
        row = Event(
            campaign=campaign,
            number=number,
            root=ids[str(event.exchange)],
            actor=ids.get(str(event.actor)),
            facts=facts,
            audience=ids.get(audience, audience if audience == TABLE else GM),
            typed=event.real_dice,
            created=event.time,
            **event.model_dump(include={"author", "action", "undone"}),
        )
        events.append(row)
        present = party & {ids.get(str(each)) for each in event.characters}
        mentions += [Mention(event=row, character_id=each) for each in sorted(present)]
    Event.objects.bulk_create(events, batch_size=500)
    Mention.objects.bulk_create(mentions, batch_size=500)
