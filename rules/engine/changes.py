"""The difference between two states of a game, as JSON, and turning it back."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import TypeAdapter

from rules.engine.game import Game
from rules.engine.legality import broken_limit
from rules.engine.refusals import Refusal, refuse_if
from rules.engine.state import Character, Combatant
from rules.engine.table import Table
from rules.engine.terms import FIGURE_NAMES
from rules.engine.wrap_up import tidy

TABLE = "table"
Change = tuple[list[str], Any, Any]
"""A path that starts with a character's id or TABLE, the value before and the value after.
None stands for no value."""

CHARACTER_JSON = TypeAdapter(Character)
TABLE_JSON = TypeAdapter(Table)


def read_table(data: dict[str, Any]) -> Table:
    """A database may reorder keys, and ids sort by age."""
    table = TABLE_JSON.validate_python(data)
    table.prompts = dict(sorted(table.prompts.items()))
    table.requests = dict(sorted(table.requests.items()))
    if table.fight:
        table.fight.enemies = dict(sorted(table.fight.enemies.items()))
    return table


def _json(state: Character | Table | None, fields: set[str] | None = None) -> Any:
    if isinstance(state, Table):
        return TABLE_JSON.dump_python(state, mode="json", include=fields)
    return state and CHARACTER_JSON.dump_python(state, mode="json", include=fields)


def _parts(game: Game) -> dict[str, Character | Table]:
    return {**game.characters, TABLE: game.table}


def changed_fields(before: object, after: object) -> set[str]:
    old = vars(before)
    return {name for name, new in vars(after).items() if new is not old[name] and new != old[name]}


def _differences(path: list[str], before: Any, after: Any) -> Iterator[Change]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if before.get(key) != after.get(key):
                yield from _differences([*path, key], before.get(key), after.get(key))
    else:
        yield path, before, after


def changes_between(before: Game, after: Game) -> list[Change]:
    changes: list[Change] = []
    olds, news = _parts(before), _parts(after)
    for key in olds | news:
        old, new = olds.get(key), news.get(key)
        fields = changed_fields(old, new) if old and new else None
        if fields != set():
            changes += _differences([key], _json(old, fields), _json(new, fields))
    return changes


def revert(game: Game, changes: Sequence[Change]) -> Game:
    """The game with these changes turned back, latest first, if they all still stand."""
    parts = _parts(game)
    touched = {path[0] for path, _, _ in changes}
    documents = {key: _json(parts.get(key)) for key in touched}
    for path, before, after in reversed(changes):
        holder: Any = documents
        for step in path[:-1]:
            holder = holder.get(step) if isinstance(holder, dict) else None
        if not isinstance(holder, dict) or holder.get(path[-1]) != after:
            raise Refusal(f"{_what(game, path)} has changed since. Undo the later change first.")
        holder[path[-1]] = before
        if before is None:
            del holder[path[-1]]
    undone = game.copy()
    undone.facts = []
    for key in touched:
        if key == TABLE:
            undone.table = read_table(documents[key])
            for enemy in undone.fight.enemies.values() if undone.fight else ():
                refuse_if(_why_still_gripped(enemy))
        elif documents.get(key) is None:
            undone.characters.pop(key, None)
        else:
            undone.characters[key] = CHARACTER_JSON.validate_python(documents[key])
            refuse_if(broken_limit(game.catalog, undone.characters[key]))
            refuse_if(_why_still_gripped(undone.characters[key]))
    tidy(undone)
    return undone


def _why_still_gripped(target: Combatant) -> str | None:
    """A status that went without its failed check would stay activated for ever."""
    if set(target.activated) <= set(target.statuses):
        return None
    return f"{target.name}’s status has been checked since. Undo that check first."


def _what(game: Game, path: list[str]) -> str:
    owner, *rest = path
    if owner == TABLE:
        return {"fight": "The fight", "stash": "The stash"}.get(rest[0], "The table")
    name = game.characters[owner].name if owner in game.characters else "That character"
    if not rest:
        return name
    return f"{name}’s {FIGURE_NAMES.get(rest[0], rest[0].replace('_', ' '))}"
