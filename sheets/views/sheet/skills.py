"""The first tab: stats, skills, weapons and statuses."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from rules.describe import describe_mark, mark_name
from rules.engine.actions.recovery import EndMark
from rules.engine.gear import counted
from rules.reference import STATUS_TEXTS
from sheets.models import Event
from sheets.play import Played
from sheets.play.history import exchanges, history
from sheets.views.pages import REDRAW, just_played, page
from sheets.views.sheet.frame import Sheet, open_sheet, sheet_page, shown_event

LATEST = 4
_TAPS = ("roll", "roll_damage", "adjust")
_VITALS = frozenset({"hp", "sp", "xp", "bux"})


@login_required
def skills(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return skills_page(request, open_sheet(request, character_id))


def skills_page(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    character, played = sheet.character, just_played(request)
    if played and played.entry.actor == character.id and _only_vitals_changed(played):
        context = {"events": [played.entry], "only_newest": True}
        regions = ("vitals", "banners", "latest")
        return sheet_page(request, sheet, "sheet/skills.html", context, regions)
    if REDRAW in request.META and _only_companions_changed(sheet, shown_event(request)):
        return page(
            request,
            "sheet/skills.html",
            {"sheet": sheet},
            live=sheet.campaign,
            share=sheet.share,
            regions=("companions",),
        )
    marks = [
        {
            "key": key,
            "name": mark_name(mark),
            "source": mark.source,
            "text": describe_mark(mark),
            "can_end": sheet.is_gm or (sheet.can_edit and not EndMark(mark=key).needs_gm),
        }
        for key, mark in character.marks.items()
    ]
    events = [] if sheet.share else exchanges(history(sheet.seat, character.id, limit=LATEST))
    context = {
        "events": events,
        "marks": marks,
        "items": [
            counted(gear)
            for gear in character.gear.values()
            if gear.type == "stack" or not gear.equipped
        ],
        "status_texts": STATUS_TEXTS,
    }
    return sheet_page(request, sheet, "sheet/skills.html", context)


def _only_companions_changed(sheet: Sheet, shown: int | None) -> bool:
    """Most events are other people's taps, which touch nothing here but the party's vitals."""
    if shown is None or sheet.game.fight or not 0 < sheet.campaign.revision - shown <= LATEST:
        return False
    missed = Event.objects.filter(campaign_id=sheet.campaign.pk, number__gt=shown)
    return all(
        action in _TAPS
        and actor
        and str(actor) != sheet.character.id
        and not sheet.seat.owns(actor)
        and all(path[0] == str(actor) and path[-1] in _VITALS for path, *_ in changes)
        for action, actor, changes in missed.values_list("action", "actor", "changes")
    )


def _only_vitals_changed(played: Played) -> bool:
    """Most taps are rolls and adjustments that leave the rest of the tab as it was."""
    event = played.event
    return (
        event.action in _TAPS
        and not played.repeated
        and all(path[-1] in _VITALS for path, *_ in event.changes)
        and not any(fact.kind in ("knockout", "revive") for fact in played.entry.facts)
    )
