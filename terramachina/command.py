"""The `terramachina` command, which is `manage.py` for an installed copy."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.umask(0o077)  # The database holds sign-ins, and its folder may be one that others can read.
    os.environ["DJANGO_SETTINGS_MODULE"] = "terramachina.settings"
    try:
        # Django would hide a bad setting behind "Unknown command".
        import terramachina.settings  # noqa: F401
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    execute_from_command_line()
