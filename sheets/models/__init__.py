from sheets.models.accounts import ApiToken, User
from sheets.models.rates import RateCounter

__all__ = [
    "ApiToken",
    "RateCounter",
    "User",
]
