import gc
import os

import django
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "terramachina.settings")
django.setup()

from terramachina.server.app import build  # noqa: E402

application = build()

# Load every view now, and spare the collector from walking it all again in the middle of a roll.
reverse("healthz")
gc.freeze()
# At the usual threshold, a busy server would stop to walk its caches every few seconds.
gc.set_threshold(20_000, 10, 100)
