"""The panels that a sheet fetches when they are opened."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse

from rules.engine.actions.allies import KeepAlly
from rules.engine.actions.recovery import Revive, consequences, why_not_rest
from rules.engine.actions.rolling import AnswerRequest, Roll
from rules.engine.refusals import Refusal
from rules.engine.rolls import alternatives
from rules.reference import RULES, SKILL_TEXTS
from sheets.forms.actions import action_from
from sheets.views.sheet.frame import Sheet, open_sheet, sheet_panel

_TEXTS = {name: text for topic in RULES for name, text in topic.points.items()}
_CHOSEN_IN_PANEL = {"edge", "toggles", "bonus", "hide", "secret", "dice", "roll_rest", "confirm"}


def _panel(request: HttpRequest, sheet: Sheet, name: str, **context: Any) -> HttpResponse:
    return sheet_panel(request, sheet, f"sheet/panels/{name}.html", **context)


@login_required
def roll(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The odds and options of the roll that the query describes."""
    sheet = open_sheet(request, character_id)
    game, character = sheet.game, sheet.character
    try:
        action = action_from(request.GET)
        if not isinstance(action, Roll | Revive | AnswerRequest | KeepAlly):
            raise Http404
        plans = {
            edge: action.model_copy(update={"edge": edge}).preview(game, character)
            for edge in (None, "epic", "tragic")
        }
    except Refusal as refusal:
        raise Http404 from refusal
    skill, is_revive = plans[None].skill, isinstance(action, Revive)
    fixed = action.model_dump(exclude=_CHOSEN_IN_PANEL, exclude_defaults=True)
    return _panel(
        request,
        sheet,
        "roll",
        action=action,
        fixed={"action": action.action, **fixed},
        plans=plans,
        title="Revive Roll" if is_revive else skill.title(),
        about=_TEXTS["Revive Roll"] if is_revive else SKILL_TEXTS[skill],
        alternatives=alternatives(game, character, skill) if isinstance(action, Roll) else {},
    )


@login_required
def rest(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    texts = {"town": _TEXTS["Lodging"], "field": _TEXTS["Field rest"]}
    closed = {place: why_not_rest(sheet.game, sheet.character, place) for place in texts}
    return _panel(request, sheet, "rest", texts=texts, closed=closed)


@login_required
def assist(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return _panel(request, open_sheet(request, character_id), "assist", about=_TEXTS["Assist"])


@login_required
def hit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return _panel(request, open_sheet(request, character_id), "hit")


@login_required
def consequence(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    choices = consequences(sheet.game, sheet.character)
    return _panel(request, sheet, "consequence", consequences=choices)
