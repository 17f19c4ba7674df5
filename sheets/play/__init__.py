"""The one write path: lock the campaign, check access, change it, log an event, notify."""

from sheets.play.acting import act
from sheets.play.changing import change
from sheets.play.journal import Played, key_of
from sheets.play.moving import move_character
from sheets.play.roster import add_character, create_campaign, join
from sheets.play.undoing import undo

__all__ = [
    "Played",
    "act",
    "add_character",
    "change",
    "create_campaign",
    "join",
    "key_of",
    "move_character",
    "undo",
]
