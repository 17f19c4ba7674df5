"""Storing a character that was entered from paper."""

from rules.book import book
from rules.engine.veterans import Veteran, enter
from sheets import access
from sheets.access import Id
from sheets.models import User
from sheets.play.journal import Played
from sheets.play.roster import add_character


def add_veteran(user: User, veteran: Veteran, campaign: Id | None, key: str | None) -> Played:
    """In a campaign only the GM can set prices aside, and the character starts on paper."""
    catalog = access.gm_seat_at(user, campaign).campaign.catalog if campaign else book()
    return add_character(user, enter(catalog, veteran), campaign=campaign, on_paper=True, key=key)
