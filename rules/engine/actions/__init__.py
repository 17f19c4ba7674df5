"""Every action, by name. Defining an action in one of these modules is all that adds it."""

from collections.abc import Mapping
from typing import Any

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
from rules.engine.schema import by_action, validated

_CHAPTERS = (
    rolling, recovery, levelling, trade, allies, combat, editing, fights, overruling, campaign,
    paper,
)  # fmt: skip

ACTIONS = by_action(Action, _CHAPTERS)


def action_type(name: object) -> type[Action]:
    if not isinstance(name, str) or name not in ACTIONS:
        raise Invalid(f"There is no action called {str(name)[:40]!a}.", "action")
    return ACTIONS[name]


def parse_action(data: Mapping[str, Any]) -> Action:
    return validated(action_type(data.get("action")), data)
