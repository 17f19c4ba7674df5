from django.core.exceptions import ValidationError
from django.core.management import CommandError

from sheets.models import User
from sheets.models.accounts import check_name
from terramachina import startup


def find_user(name: str, create: bool) -> User:
    """The user whom a command names. The command may be the first that was ever run."""
    try:
        check_name(name)
    except ValidationError as error:
        raise CommandError(error.messages[0]) from error
    startup.prepare_database()
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        if not create:
            raise CommandError(f"Nobody signs in as {name}. Add --create to make them.") from None
        return User.objects.create_user(name)
