"""The campaign file: everything at one table, apart from its people and their links."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Field

from rules.engine import limits
from rules.engine.content import Content
from rules.engine.facts import Fact
from rules.engine.schema import Label, Name, Notes, Schema
from rules.engine.table import GM_TURN, Table
from sheets.play.roster import MAX_PLAYER_CHARACTERS
from sheets.transfer.character_file import CharacterFile
from sheets.transfer.preparations import Preparations

Moment = Annotated[
    AwareDatetime,
    Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
]


class HandoutFile(Schema):
    title: Name
    text: Notes = ""
    picture: str | None = Field(None, description="In base64.")
    audience: Literal["gm", "table"] | UUID = "gm"
    shown: Moment


class EventFile(Schema):
    exchange: UUID
    author: Name
    action: Annotated[Label, Field(max_length=40)]
    actor: UUID | None = None
    characters: tuple[UUID, ...] = Field((), description="Whose history it is part of.")
    facts: tuple[Fact, ...] = Field(min_length=1)
    real_dice: bool = False
    undone: bool = False
    time: Moment


class CampaignFile(Schema):
    """A Terra Machina campaign. Its parts refer to a character by the `id` in its file."""

    format: Literal["terramachina.campaign"]
    version: Literal[1] = 1
    name: Name
    part: int = Field(
        1, description="A large campaign is a zip of parts, which continue its lists."
    )
    more: bool = Field(False, description="Whether another part follows.")
    characters: tuple[CharacterFile, ...] = Field((), max_length=MAX_PLAYER_CHARACTERS)
    table: dict[str, Any] = Field({}, description="House rules, stash, decisions and the fight.")
    homebrew: Content = Content()
    preparations: Preparations = Preparations()
    handouts: tuple[HandoutFile, ...] = ()
    gm_notes: Notes = ""
    log: tuple[EventFile, ...] = ()


def _is_uuid(text: str) -> bool:
    try:
        return str(UUID(text)) == text
    except ValueError:
        return False


def broken_table(table: Table) -> str | None:
    """The engine trusts its own state, so a table from a file is checked for sense."""
    fight, stash = table.fight, table.stash
    enemies = fight.enemies if fight else {}
    keyed = (*table.prompts.items(), *table.requests.items(), *enemies.items())
    faults = {
        "its stash": not 0 <= stash.bux <= limits.MAX_BUX or len(stash.gear) > limits.MAX_GEAR,
        "its ids": any(key != vars(each)["id"] for key, each in keyed),
        "its open decisions": len(table.prompts) > limits.MAX_PROMPTS
        or any(
            not _is_uuid(each.exchange) or (each.kind == "reaction") != bool(each.blow)
            for each in table.prompts.values()
        ),
        "its enemies": len(enemies) > limits.MAX_ENEMIES
        or any(
            not 0 <= each.hp <= each.max_hp == each.form.hp or each.bux < 0
            for each in enemies.values()
        ),
        "its order of play": fight is not None
        and (
            not _is_uuid(fight.id)
            or set(fight.order) != fight.fighters.keys()
            or fight.turn not in (*fight.order, GM_TURN, "")
        ),
    }
    return next(
        (f"The file’s table is damaged: {part}." for part, bad in faults.items() if bad), None
    )
