from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from django.core.management import BaseCommand, CommandError

from terramachina.backup.write import back_up


class Command(BaseCommand):
    help = "Copy everything into one file. Safe while a game is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> str:
        if file.is_file() and file.stat().st_size and not is_zipfile(file):
            raise CommandError(f"{file} exists and is not a backup. Choose another name.")
        return f"Backed up to {back_up(file)}"
