import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from terramachina.management.users import find_user


class Command(BaseCommand):
    help = "Set a user's password, typed or piped in, and sign them out everywhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name that the user signs in with")
        parser.add_argument("--create", action="store_true", help="make the user if need be")

    def handle(self, *, name: str, create: bool, **options: Any) -> str:
        password = ask()
        try:
            validate_password(password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        user = find_user(name, create)
        user.set_password(password)
        user.save(update_fields=["password"])
        done = f"{user.name} can sign in with the new password."
        if tokens := ", ".join(repr(token.label) for token in user.api_tokens.all()):
            return (
                f"{done} These API tokens still work, until revoked on the account page: {tokens}"
            )
        return done


def ask() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("New password: ")
    if getpass("Again: ") != password:
        raise CommandError("The two passwords differ. Nothing was changed.")
    return password
