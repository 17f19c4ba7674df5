"""Keeping the engine's place, and the sizes of maps, right through edits and their undo."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.db.models import Count

from rules.engine.actions.campaign import RevisePlace
from rules.engine.changes import TABLE, Change
from rules.engine.refusals import Refusal
from rules.engine.table import Table
from rules.preparing import MAX_AREAS, MAX_PASSAGES
from sheets import limits
from sheets.access import Seat
from sheets.atlas import Atlas, area_at, scenario_at
from sheets.models import Area, Campaign, Encounter, Event, Handout, Passage, Scenario, User
from sheets.play.acting import act
from sheets.play.changing import CHANGE
from sheets.play.row_changes import ROW

PLACE = [TABLE, "place"]


def is_on_a_map(seat: Seat) -> bool:
    return scenario_at(seat.campaign, seat.loaded.game.table.place) is not None


def keep_place(user: User, seat: Seat) -> Seat:
    """Tell the engine if the party's area, or the danger beside it, is not as it believes."""
    believed = seat.loaded.game.table.place
    if not (seat.is_gm and believed and area_at(believed)):
        return seat
    place = None
    if scenario := scenario_at(seat.campaign, believed):
        atlas = Atlas.of(scenario)
        place = atlas.place(atlas.areas[UUID(believed.id)])
    if place == believed:
        return seat
    return act(user, RevisePlace(place=place), campaign=seat.campaign.pk).seat


def moves(event: Event) -> bool:
    return any(path[:2] == PLACE for path, _, _ in event.changes)


def despite_edits(table: Table, event: Event, changes: Iterable[Change]) -> Iterator[Change]:
    """An edit to the party's area never blocks undo, since `keep_place` follows each undo."""
    now = table.place and table.place.model_dump(mode="json")
    for path, before, after in changes:
        if now and path[:2] == PLACE:
            if event.action == CHANGE:  # The party's area was deleted, and it has moved on.
                continue
            if path == PLACE and after and after["id"] == now["id"]:
                after = now
            elif path[2:] not in ([], ["id"]):
                after = now[path[2]]
        yield path, before, after


def ends_of_passages(deleted: Iterable[Change]) -> Iterator[tuple[str, ...]]:
    """A path inside each area that a deleted passage needs in order to come back."""
    for path, row, _ in deleted:
        if path[:2] == [ROW, Passage._meta.label]:
            yield from ((ROW, Area._meta.label, row[end], *path) for end in ("start_id", "end_id"))


def check_sizes(campaign: Campaign, restored: Iterable[Change]) -> None:
    """What comes back has to fit beside whatever was made meanwhile."""
    labels = {path[1] for path, _, _ in restored if len(path) == 3}
    for model in (Scenario, Encounter, Handout):
        if model._meta.label in labels:
            limits.CAMPAIGN_RECORDS.check(model.objects.filter(campaign=campaign).count(), 0)
    if Area._meta.label in labels:
        for part, most in (("areas", MAX_AREAS), ("passages", MAX_PASSAGES)):
            if campaign.scenarios.annotate(size=Count(part)).filter(size__gt=most).exists():
                raise Refusal(f"A scenario has at most {most} {part}. Delete some to make room.")
