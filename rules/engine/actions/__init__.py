"""Every action, by name. Defining an action in one of these modules is all that adds it."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rules.engine.actions import (
    allies,
    campaign,
    combat,
    editing,
    fights,
    levelling,
    overruling,
    paper,
    recovery,
    rolling,
    trade,
)
from rules.engine.actions.base import Action
from rules.engine.refusals import Invalid
from rules.engine.schema import explain

_CHAPTERS = (
    rolling, recovery, levelling, trade, allies, combat, editing, fights, overruling, campaign,
    paper,
)  # fmt: skip

ACTIONS: dict[str, type[Action]] = {
    kind.model_fields["action"].default: kind
    for chapter in _CHAPTERS
    for kind in vars(chapter).values()
    if isinstance(kind, type)
    and issubclass(kind, Action)
    and not kind.model_fields["action"].is_required()
}


def action_type(name: object) -> type[Action]:
    if not isinstance(name, str) or name not in ACTIONS:
        raise Invalid(f"There is no action called {str(name)[:40]!a}.", "action")
    return ACTIONS[name]


def parse_action(data: Mapping[str, Any]) -> Action:
    try:
        return action_type(data.get("action")).model_validate(data)
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        raise Invalid(explain(error), str(place[0]) if place else "") from error
