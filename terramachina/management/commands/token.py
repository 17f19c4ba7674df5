from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from sheets.models import ApiToken
from terramachina.management.users import find_user


class Command(BaseCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name that the user signs in with")
        parser.add_argument("--create", action="store_true", help="make the user if need be")

    def handle(self, *, name: str, create: bool, **options: Any) -> str:
        return ApiToken.issue(find_user(name, create), "Command line")
