from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from terramachina.backup.restore import restore


class Command(BaseCommand):
    help = "Replace everything with a backup, keeping a copy of what it replaces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        manifest, copy = restore(file)
        self.stdout.write(f"Restored the backup of {manifest.created:%Y-%m-%d %H:%M} UTC.")
        if copy:
            self.stdout.write(f"What it replaced is in {copy}")
            self.stdout.write("Restart any server that is running.")
