"""Reading the log, as one viewer may see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet
from pydantic import TypeAdapter

from rules.engine.facts import GM, TABLE, D20Roll, Fact
from sheets.access import Id, Seat
from sheets.models import Event
from sheets.models.prepared import prepared

FACTS_JSON = TypeAdapter(list[Fact])
PAGE = 20
NEWS = 5
UNDO_REACH = 1000
"""Only a campaign's latest events can be undone, so a long log makes nothing slower."""
_OPEN_TO_PLAYERS = ("roll_dice", "hand_over")
"""All that a player can do, and undo, other than as a character."""
_END = 2**63 - 1
_TOLD = Event.objects.filter(audience__gt="").defer("changes").order_by("-number")


@dataclass
class Entry:
    """An event or, from `exchanges`, a whole exchange."""

    id: UUID
    root: UUID
    number: int
    author: str
    actor: str | None
    action: str
    created: datetime
    facts: list[Fact]
    typed: bool
    undone: bool
    can_undo: bool
    cursor: int
    """Pass the last one as `before`, for the next page."""

    @property
    def roll(self) -> D20Roll | None:
        return next((fact.roll for fact in self.facts if fact.roll), None)


def facts_in(event: Event) -> list[Fact]:
    return FACTS_JSON.validate_python(event.facts)


def facts_json(facts: Iterable[Fact]) -> list[dict[str, Any]]:
    stored: list[dict[str, Any]] = FACTS_JSON.dump_python(
        list(facts), mode="json", exclude_defaults=True
    )
    return stored


def why_not_undo(seat: Seat, event: Event) -> str | None:
    if event.undone:
        return "That has already been undone."
    if not event.undoable or event.campaign_id != seat.campaign.pk:
        return "That cannot be undone."
    if event.number <= seat.campaign.revision - UNDO_REACH:
        return f"Only the latest {UNDO_REACH:,} events can be undone."
    if seat.is_gm:
        return None
    if seat.user is None or event.user_id != seat.user.pk:
        return f"Only {event.author} or the GM can undo {event.author}’s part in that."
    if not event.actor and event.action not in _OPEN_TO_PLAYERS:  # They were a GM at the time.
        return "Only the GM can undo that."
    if event.actor and not seat.owns(event.actor) and str(event.actor) in seat.cards:
        return "That character is no longer yours. Ask the GM."
    secret = any("roll" in fact and fact.get("audience") == GM for fact in event.facts)
    hidden = secret or not seat.hears(event.audience, event)
    if event.rolled and (hidden or seat.loaded.game.rules.only_gm_retracts):
        return "Only the GM can take back that roll."
    return None


def entry_of(seat: Seat, event: Event) -> Entry:
    return Entry(
        id=event.id,
        root=event.root,
        number=event.number,
        author=event.author,
        actor=str(event.actor) if event.actor else None,
        action=event.action,
        created=event.created,
        facts=seat.facts_of(event, facts_in(event)),
        typed=event.typed,
        undone=event.undone,
        can_undo=why_not_undo(seat, event) is None,
        cursor=getattr(event, "cursor", event.number),
    )


def _audiences(seat: Seat) -> list[str]:
    return [TABLE, *filter(seat.controls, seat.cards)]


@prepared
def _between(
    campaign: UUID, after: int, before: int, *audiences: str, limit: int
) -> QuerySet[Event]:
    """With no audiences named, the GM's view: every event that has something to tell."""
    events = _TOLD.filter(campaign=campaign, number__gt=after, number__lt=before)
    return (events.filter(audience__in=audiences) if audiences else events)[:limit]


def _heard(seat: Seat, after: int, before: int, limit: int) -> list[Event]:
    audiences = [] if seat.is_gm else _audiences(seat)
    return _between(seat.campaign.pk, after, before, *audiences, limit=limit)


@prepared
def _mentioning(
    character: UUID, before: int, campaign: UUID, *audiences: str, is_gm: bool, limit: int
) -> QuerySet[Event]:
    heard = Q(audience__in=audiences) | (Q(campaign=campaign) if is_gm else Q())
    events = _TOLD.filter(heard, mentions__character=character, mentions__id__lt=before)
    return events.annotate(cursor=F("mentions__id")).order_by("-cursor")[:limit]


def log(seat: Seat, *, before: int | None = None, limit: int = PAGE) -> list[Entry]:
    """The campaign's events, latest first."""
    events = _heard(seat, 0, _END if before is None else before, limit)
    return [entry_of(seat, event) for event in events]


def history(seat: Seat, of: Id, *, before: int | None = None, limit: int = PAGE) -> list[Entry]:
    """One character's events, from every campaign that it has been in, latest first."""
    where = UUID(seat.character(of).id), _END if before is None else before, seat.campaign.pk
    events = _mentioning(*where, *_audiences(seat), is_gm=seat.is_gm, limit=limit)
    return [entry_of(seat, event) for event in events]


def news(seat: Seat, after: int) -> list[Fact]:
    """What others have done to this viewer's characters since an event, oldest first."""
    return [
        fact
        for event in reversed(_heard(seat, after, seat.campaign.revision + 1, NEWS))
        if seat.user and event.user_id != seat.user.pk
        for fact in seat.facts_of(event, facts_in(event))
        if fact.subject and seat.owns(fact.subject) and fact.kind != "turn"
    ]


def exchanges(entries: Iterable[Entry]) -> list[Entry]:
    """Join the entries of each exchange into one, which stands where its latest did."""
    joined: dict[UUID, Entry] = {}
    for entry in entries:
        if later := joined.get(entry.root):
            entry.facts += later.facts
            entry.typed |= later.typed
            entry.can_undo &= later.can_undo
        joined[entry.root] = entry
    return list(joined.values())


def page_from(entries: list[Entry]) -> tuple[list[Entry], int | None]:
    """From one entry more than a page holds: its exchanges, and the next page's cursor."""
    older = entries[PAGE - 1].cursor if len(entries) > PAGE else None
    return exchanges(entries[:PAGE]), older


def latest_exchanges(seat: Seat, count: int) -> list[Entry]:
    """With room for the four events that the latest exchange can have."""
    return exchanges(log(seat, limit=count + 3))[:count]


def last_roll(seat: Seat, character_id: Id) -> Fact | None:
    stored = seat.cards[str(character_id)].last_roll
    return FACTS_JSON.validate_python([stored])[0] if stored else None
