"""What every write shares: the lock, acting once, and the event that records it."""

import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, OperationalError, connection, transaction
from django.http import Http404, HttpRequest

from rules.engine.changes import TABLE_JSON, Change, changes_between
from rules.engine.facts import TABLE, Fact, widest_audience
from rules.engine.game import Game
from rules.engine.refusals import Invalid, Refusal
from sheets import access, live, pictures
from sheets.access import Id, Seat
from sheets.limits import LimitReached
from sheets.models import Campaign, Character, Event, Mention, User, storage
from sheets.models.events import KEY_LENGTH
from sheets.play import log_quota
from sheets.play.history import Entry, entry_of, facts_json
from sheets.play.row_changes import changed, going
from sheets.play.taps import open_tap

DEADLOCK = "40P01"


@dataclass
class Played:
    seat: Seat
    """Holds the game as it is now, so that a page can be redrawn without reading it again."""
    event: Event
    repeated: bool = False

    @cached_property
    def entry(self) -> Entry:
        return entry_of(self.seat, self.event)


@dataclass(frozen=True)
class Ticket:
    """Who asks for a write, under which idempotency key, and for what."""

    user: User
    key: str | None
    request: str

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.request.encode(errors="replace"))


def key_of(request: HttpRequest) -> str | None:
    return request.META.get("HTTP_IDEMPOTENCY_KEY")


def _in_transaction(write: Callable[[], Played], retries: int = 3) -> Played:
    """A write that follows a moving character takes its locks out of order, and may deadlock."""
    try:
        with transaction.atomic():
            return write()
    except OperationalError as error:
        deadlocked = getattr(error.__cause__, "sqlstate", None) == DEADLOCK
        if not (deadlocked and retries) or connection.in_atomic_block:
            raise
    return _in_transaction(write, retries - 1)


def once(ticket: Ticket, write: Callable[[], Played]) -> Played:
    """Run a write in a transaction. With a key that has been used, answer as the first time."""
    key = ticket.key
    if key and not (len(key) <= KEY_LENGTH and key.isascii() and key.isprintable()):
        raise Invalid(f"An idempotency key is at most {KEY_LENGTH} ASCII characters.")
    try:
        return _in_transaction(write)
    except (IntegrityError, Refusal, LimitReached, Http404):
        # A repeat is rare, so it is found by failing: on the key, or on what the first one did.
        if first := repeat_of(ticket):
            return first
        raise


def repeat_of(ticket: Ticket) -> Played | None:
    """The first answer, if the ticket's key has been used."""
    user, key = ticket.user, ticket.key
    first = Event.objects.filter(user=user, key=key).first() if key else None
    if first is None:
        return None
    if first.request != ticket.checksum:
        raise Refusal("That idempotency key was already used for something else.")
    if first.campaign_id is None and first.actor:
        return Played(access.seat_beside(user, first.actor), first, repeated=True)
    return Played(access.seat_at(user, first.campaign_id or uuid4()), first, repeated=True)


def lock(*campaign_ids: Id) -> None:
    """SQLite has locked everything at BEGIN. Elsewhere, id order prevents deadlock."""
    if connection.features.has_select_for_update:
        rows = Campaign.objects.select_for_update(no_key=True).filter(pk__in=campaign_ids)
        list(rows.order_by("pk").values_list("pk"))


def locked_seat(find: Callable[[], Seat], *also: Id) -> Seat:
    """A seat that no other write can change until this transaction ends."""
    seat = find()
    while connection.features.has_select_for_update:
        locked = seat.campaign.pk
        lock(locked, *also)
        if (seat := find()).campaign.pk == locked:
            break
    return seat


def begin(seat: Seat) -> Game:
    """The whole game, ready for the engine to name new things in it."""
    game = seat.loaded.game
    game.serial, game.exchange = time.time_ns(), str(uuid4())
    return game


def commit(
    ticket: Ticket,
    seat: Seat,
    after: Game,
    action: str,
    actors: Sequence[str] = (),
    rolls: dict[str, Any] | None = None,
    **event: Any,
) -> Played:
    """Store the game after an action, and log the difference."""
    before, campaign = seat.loaded.game, seat.campaign
    changes = changes_between(before, after)
    for key in before.characters.keys() - after.characters.keys():
        changes += _parting(seat, key)
    facts = facts_json(after.facts)
    latest = {
        fact.subject: stored
        for fact, stored in zip(after.facts, facts, strict=True)
        if fact.roll and not fact.roll.initiative and fact.audience == TABLE
    }
    storage.store(campaign, seat.loaded, after, (rolls or {}) | latest)
    columns = {}
    if after.table != before.table:
        campaign.table = TABLE_JSON.dump_python(after.table, mode="json")
        campaign.fight_id = UUID(after.fight.id) if after.fight else None
        columns = {"table": campaign.table, "fight_id": campaign.fight_id}
    now = seat.afresh()
    now.loaded = storage.Loaded(after, seat.cards)
    involved = {
        *actors,
        *(fact.subject for fact in after.facts),
        *(path[0] for path, *_ in changes),
    }
    details = {"root": UUID(after.exchange), "changes": changes, **event}
    mentioned = involved & after.characters.keys()
    details.setdefault("actor", UUID(actors[0]) if len(actors) == 1 else None)
    return append(ticket, now, action, after.facts, mentioned, columns, **details)


def _parting(seat: Seat, ally: str) -> list[Change]:
    """What a removed ally has beyond the game: its history and its portrait."""
    changes = going(Mention.objects.filter(character=UUID(ally)))
    if portrait := seat.cards[ally].portrait:
        pictures.set_aside(portrait)
        changes.append(changed(Character(id=ally), "portrait_id", portrait))
    return changes


def append(
    ticket: Ticket,
    seat: Seat,
    action: str,
    facts: list[Fact],
    mentioned: Iterable[Id] = (),
    columns: dict[str, Any] | None = None,
    **details: Any,
) -> Played:
    """Log an event under the campaign's next number, and tell the open pages."""
    campaign = seat.campaign
    campaign.revision += 1
    event = Event(
        campaign=campaign,
        number=campaign.revision,
        user=ticket.user,
        author=ticket.user.name,
        action=action,
        facts=facts_json(facts),
        audience=widest_audience(facts),
        key=ticket.key or None,
        request=ticket.checksum,
        **{"root": uuid4(), **details},
    )
    if action not in log_quota.WAYS_OUT:
        log_quota.charge(campaign, [event], ticket.user)
    Campaign.objects.filter(pk=campaign.pk).update(
        revision=campaign.revision, log_bytes=campaign.log_bytes, **(columns or {})
    )
    event.save(force_insert=True)
    Mention.objects.bulk_create(Mention(event=event, character_id=each) for each in mentioned)
    live.notify(campaign.pk, campaign.revision, open_tap(seat, event))
    return Played(seat, event)
