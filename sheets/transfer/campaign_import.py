"""Importing a campaign. It is built out of sight, a part at a time, so no other table waits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import IO, Any
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError
from pydantic_core import from_json, to_json

from rules.engine.changes import TABLE_JSON, read_table
from rules.engine.content import Content
from rules.engine.facts import GM, TABLE, widest_audience
from rules.engine.refusals import Invalid, refuse_if
from rules.engine.schema import explain
from rules.engine.wrap_up import tidy
from rules.homebrew import check_prerequisites
from rules.models import Pack
from sheets import limits, pictures
from sheets.access import Seat
from sheets.models import (
    Campaign,
    Event,
    GmNotes,
    Handout,
    Membership,
    Mention,
    Picture,
    User,
    storage,
)
from sheets.play import log_quota, roster, trash
from sheets.play.history import facts_json
from sheets.play.journal import Played, Ticket, append, once, repeat_of
from sheets.transfer.campaign_file import CampaignFile, EventFile, HandoutFile, broken_table
from sheets.transfer.character_file import CharacterFile
from sheets.transfer.character_state import to_state
from sheets.transfer.characters import picture_in, portraits_in
from sheets.transfer.documents import documents_in, validate
from sheets.transfer.preparations import import_preparations

EVENTS_AT_ONCE = 500
_UUID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def import_campaign(user: User, upload: IO[bytes], key: str | None = None) -> Played:
    """A new campaign with this user as its GM. Its characters wait, on paper, for their players."""
    ticket = Ticket(user, key, "import campaign")
    if repeat := repeat_of(ticket):
        return repeat
    parts = _parts(upload)
    first = next(parts)
    roster.check_campaigns(user)
    # It counts as deleted until it is whole, so that a crash leaves nothing for good.
    campaign = Campaign.objects.create(name=first.name, deleted=timezone.now())
    arrival = _Arrival(user, campaign)
    try:
        for part in chain([first], parts):
            arrival.add(part)
        return once(ticket, lambda: append(ticket, arrival.finish(first), "import", []))
    finally:
        if unfinished := Campaign.objects.filter(pk=campaign.pk).exclude(deleted=None):
            trash.erase(unfinished)


def _parts(upload: IO[bytes]) -> Iterator[CampaignFile]:
    wanted: int | None = 1
    for document in documents_in(upload):
        part = validate(CampaignFile, document, "campaign")
        if wanted is None:
            raise Invalid("The zip holds more than one campaign. Import one at a time.", "file")
        if part.part != wanted:
            break
        yield part
        wanted = wanted + 1 if part.more else None
    if wanted:
        raise Invalid(f"Part {wanted} of the campaign is missing. Import its whole zip.", "file")


@dataclass
class _Arrival:
    user: User
    campaign: Campaign
    areas: dict[str, str] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    """New ids by those in the file, so that two copies can live on one server."""
    has_pictures: bool = False

    def add(self, part: CampaignFile) -> None:
        portraits = [portraits_in(each) for each in part.characters]
        drawings = [
            pictures.encode(picture_in(each.picture)) if each.picture else None
            for each in part.handouts
        ]
        with transaction.atomic():
            self._add_homebrew(part.homebrew)
            self.areas = import_preparations(self.campaign, part.preparations, self.areas)
            for character, its_portraits in zip(part.characters, portraits, strict=True):
                self._add_character(character, its_portraits)
            limits.CAMPAIGN_RECORDS.check(self.campaign.handouts.count(), len(part.handouts))
            for handout, webp in zip(part.handouts, drawings, strict=True):
                self._add_handout(handout, webp)
            self.campaign.save()
        for start in range(0, len(part.log), EVENTS_AT_ONCE):
            self._add_log(part.log[start : start + EVENTS_AT_ONCE])

    def finish(self, first: CampaignFile) -> Seat:
        campaign = self.campaign
        check_prerequisites(campaign.catalog)
        self._set_table(first.table)
        if first.gm_notes:
            GmNotes.objects.create(campaign=campaign, text=first.gm_notes)
        Membership.objects.create(user=self.user, campaign=campaign, role=Membership.Role.GM)
        campaign.deleted = None
        campaign.save()
        return Seat(self.user, campaign, is_gm=True)

    def _renamed(self, part: Any) -> Any:
        ids = {old.encode(): new.encode() for old, new in (self.areas | self.ids).items()}
        return from_json(_UUID.sub(lambda old: ids.get(old[0], old[0]), to_json(part)))

    def _exchange(self, old: object) -> str:
        return str(uuid5(self.campaign.pk, str(old)))

    def _picture(self, webp: bytes | None) -> Picture | None:
        """Several accounts may have filled the file, so it only has to start within the quota."""
        if webp and not self.has_pictures:
            pictures.make_room(self.user, 0)
            self.has_pictures = True
        return Picture.objects.create(uploader=self.user, webp=webp) if webp else None

    def _add_homebrew(self, homebrew: Content) -> None:
        if homebrew != Content():
            pack = self.campaign.pack = self.campaign.pack or Pack.objects.create()
            pack.put(homebrew)
            limits.PACK_ENTRIES.check(pack.entries.count(), 0)
            self.campaign.pack_revision = pack.revision

    def _add_character(self, file: CharacterFile, portraits: list[bytes | None]) -> None:
        roster.check_room(self.campaign)
        rows = storage.insert(self.campaign, None, to_state(file, self.campaign.catalog))
        for part, row, webp in zip([file, *file.allies], rows, portraits, strict=True):
            if part.id:
                self.ids[str(part.id)] = str(row.pk)
            if webp:
                self.campaign.characters.filter(pk=row.pk).update(portrait=self._picture(webp))

    def _add_handout(self, handout: HandoutFile, webp: bytes | None) -> None:
        audience = handout.audience
        Handout.objects.create(
            campaign=self.campaign,
            picture=self._picture(webp),
            audience=self.ids.get(str(audience), GM) if isinstance(audience, UUID) else audience,
            **handout.model_dump(include={"title", "text", "shown"}),
        )

    def _add_log(self, log: tuple[EventFile, ...]) -> None:
        campaign, ids = self.campaign, self.ids
        party = {str(each) for each in campaign.characters.values_list("pk", flat=True)}
        renamed = self._renamed([facts_json(event.facts) for event in log])
        events, mentions = [], []
        for event, facts in zip(log, renamed, strict=True):
            audience = widest_audience(event.facts)
            campaign.revision += 1
            row = Event(
                campaign=campaign,
                number=campaign.revision,
                root=self._exchange(event.exchange),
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
        log_quota.charge(campaign, events, self.user)
        with transaction.atomic():
            Event.objects.bulk_create(events)
            Mention.objects.bulk_create(mentions)

    def _set_table(self, stored: dict[str, Any]) -> None:
        try:
            table = read_table(stored)
        except ValidationError as error:
            raise Invalid(f"The file’s table is damaged. {explain(error)}", "file") from error
        refuse_if(broken_table(table))
        self.ids |= {
            each.exchange: self._exchange(each.exchange) for each in table.prompts.values()
        }
        game = storage.load(self.campaign).game
        game.table = read_table(self._renamed(TABLE_JSON.dump_python(table, mode="json")))
        game.exchange = str(uuid4())
        if game.fight:
            self.campaign.fight_id = uuid4()
            game.fight.id = str(self.campaign.fight_id)
        tidy(game)
        self.campaign.table = TABLE_JSON.dump_python(game.table, mode="json")
