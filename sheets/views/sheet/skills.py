"""The first tab: stats, skills, weapons and statuses."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from rules.describe import describe_mark, mark_name
from rules.engine.actions.recovery import EndMark
from rules.engine.gear import counted
from rules.reference import STATUS_TEXTS
from sheets.play.history import exchanges, history
from sheets.play.taps import is_tap
from sheets.views.pages import just_played
from sheets.views.sheet.frame import Sheet, open_sheet, sheet_page

LATEST = 4


@login_required
def skills(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return skills_page(request, open_sheet(request, character_id))


def skills_page(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    character, played = sheet.character, just_played(request)
    own = played and not played.repeated and played.entry.actor == character.id
    if played and own and is_tap(played.event):
        context = {"events": [played.entry], "only_newest": True}
        regions = ("vitals", "banners", "latest")
        return sheet_page(request, sheet, "sheet/skills.html", context, regions)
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
