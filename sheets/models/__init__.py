from sheets.models.accounts import ApiToken, User
from sheets.models.campaigns import Campaign, Membership, Share
from sheets.models.characters import Character
from sheets.models.events import Event, Mention
from sheets.models.kit import Armor, ClassSkill, Crystal, CustomSkill, Stack, Weapon
from sheets.models.pictures import Picture
from sheets.models.rates import RateCounter

__all__ = [
    "ApiToken",
    "Armor",
    "Campaign",
    "Character",
    "ClassSkill",
    "Crystal",
    "CustomSkill",
    "Event",
    "Membership",
    "Mention",
    "Picture",
    "RateCounter",
    "Share",
    "Stack",
    "User",
    "Weapon",
]
