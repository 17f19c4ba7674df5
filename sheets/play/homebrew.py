"""Changes to a campaign's homebrew. Those that take a seat run inside `change`."""

from collections import Counter
from typing import Literal, NamedTuple

from rules.book import book
from rules.engine.actions.editing import RefreshHomebrew
from rules.engine.content import Catalog, Content, Entry
from rules.engine.refusals import Refusal
from rules.engine.terms import listed
from rules.homebrew import check_prerequisites
from rules.models import KINDS, Kind, Pack, check_slug
from sheets import limits
from sheets.access import Seat
from sheets.models import Campaign
from sheets.play.acting import act


class Change(NamedTuple):
    kind: Kind
    entry: Entry
    how: Literal["added", "updated", "unchanged"]


def own(catalog: Catalog, kind: Kind) -> dict[str, Entry]:
    """The homebrew among a catalog's entries of one kind."""
    printed = getattr(book(), kind)
    return {s: entry for s, entry in getattr(catalog, kind).items() if entry is not printed.get(s)}


def content_of(catalog: Catalog) -> Content:
    return Content.model_validate({kind: list(own(catalog, kind).values()) for kind in KINDS})


def changes_in(catalog: Catalog, content: Content) -> list[Change]:
    """What storing this content would do, or the reason why it cannot be stored."""
    changes = []
    held = 0
    for kind in KINDS:
        before = own(catalog, kind)
        held += len(before)
        for entry in getattr(content, kind):
            check_slug(kind, entry)
            if entry.slug not in before:
                changes.append(Change(kind, entry, "added"))
            else:
                same = before[entry.slug] == entry
                changes.append(Change(kind, entry, "unchanged" if same else "updated"))
    if added := sum(change.how == "added" for change in changes):
        limits.PACK_ENTRIES.check(held, added)
    check_prerequisites(catalog.plus(Content(classes=content.classes)))
    return changes


def summary(changes: list[Change]) -> str:
    counts = Counter(change.how for change in changes)
    return listed(f"{count:,} {how}" for how, count in sorted(counts.items())) or "nothing"


def store(seat: Seat, content: Content) -> list[Change]:
    changes = changes_in(seat.campaign.catalog, content)
    if fresh := [change for change in changes if change.how != "unchanged"]:
        pack = seat.campaign.pack or Pack.objects.create()
        shelves = {kind: [each.entry for each in fresh if each.kind == kind] for kind in KINDS}
        pack.put(Content.model_validate(shelves))
        _publish(seat, pack)
        if seat.user and any(change.kind != "monsters" for change in fresh):
            edited = tuple(skill.slug for skill in shelves["custom_skills"])
            act(seat.user, RefreshHomebrew(custom_skills=edited), campaign=seat.campaign.pk)
    return changes


def remove(seat: Seat, kind: Kind, slug: str) -> str:
    catalog, pack = seat.campaign.catalog, seat.campaign.pack
    entry = own(catalog, kind).get(slug)
    if entry is None or pack is None:
        raise Refusal("That has already been removed.")
    needy = [each.name for each in catalog.classes.values() if slug in each.prerequisites]
    if kind == "classes" and needy:
        raise Refusal(f"{entry.name} is a prerequisite of {listed(needy)}. Change that first.")
    pack.remove(kind, slug)
    _publish(seat, pack)
    return f"{entry.name} is removed from the homebrew."


def restore(seat: Seat, kind: Kind, slug: str) -> str:
    pack = seat.campaign.pack
    row = pack.retired().filter(kind=kind, slug=slug).first() if pack else None
    if row is None:
        raise Refusal("That is not among the recently removed.")
    store(seat, Content.model_validate({kind: [row.data]}))
    return f"{row.data['name']} is back in the homebrew."


def _publish(seat: Seat, pack: Pack) -> None:
    Campaign.objects.filter(pk=seat.campaign.pk).update(pack=pack, pack_revision=pack.revision)
