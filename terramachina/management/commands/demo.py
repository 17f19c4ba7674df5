from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import transaction
from django.urls import reverse

from sheets import demo
from sheets.models import PersonalLink, User
from terramachina import startup


class Command(BaseCommand):
    help = "Set up a sample party that is already adventuring, and print a link to each seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="the port that `serve` uses")

    def handle(self, *, port: int, **options: Any) -> str:
        startup.prepare_database()
        base = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        with transaction.atomic():
            gm = User.objects.create_guest("GM")
            players = [User.objects.create_guest(f"{name}’s player") for name in demo.cast()]
            campaign = demo.sample_party(gm, players)
            links = [
                f"  {user.name:<16} {base}{reverse('enter', args=[PersonalLink.issue(user)])}"
                for user in (gm, *players)
            ]
        return "\n".join([f"{campaign.name} is ready. With the server running, open:", *links])
