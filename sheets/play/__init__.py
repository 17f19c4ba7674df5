"""The one write path: lock the campaign, check access, change it, log an event, notify."""

from sheets.play.acting import act, change, undo
from sheets.play.journal import Played
from sheets.play.roster import add_character, create_campaign, join, move_character

__all__ = [
    "Played",
    "act",
    "add_character",
    "change",
    "create_campaign",
    "join",
    "move_character",
    "undo",
]
