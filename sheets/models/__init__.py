from sheets.models.accounts import ApiToken, User
from sheets.models.campaigns import Campaign, Membership, Share
from sheets.models.characters import Character
from sheets.models.events import Event, Mention
from sheets.models.handouts import GmNotes, Handout
from sheets.models.kit import Armor, ClassSkill, Crystal, CustomSkill, Stack, Weapon
from sheets.models.links import PersonalLink, ReturnLink
from sheets.models.pictures import Picture
from sheets.models.preparations import Area, Encounter, Passage, Scenario
from sheets.models.rates import RateCounter

__all__ = [
    "ApiToken",
    "Area",
    "Armor",
    "Campaign",
    "Character",
    "ClassSkill",
    "Crystal",
    "CustomSkill",
    "Encounter",
    "Event",
    "GmNotes",
    "Handout",
    "Membership",
    "Mention",
    "Passage",
    "PersonalLink",
    "Picture",
    "RateCounter",
    "ReturnLink",
    "Scenario",
    "Share",
    "Stack",
    "User",
    "Weapon",
]
