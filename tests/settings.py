"""The real settings, in a data folder of their own and with a fast password hasher."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("TERRAMACHINA_")]:
    del os.environ[name]
os.environ["TERRAMACHINA_DATA"] = tempfile.mkdtemp(prefix="terramachina-test-")
atexit.register(shutil.rmtree, os.environ["TERRAMACHINA_DATA"], ignore_errors=True)

from terramachina.settings import *  # noqa: E402, F403
from terramachina.settings import ALLOWED_HOSTS, DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ALLOWED_HOSTS = [*ALLOWED_HOSTS, "table.test"]
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that the server's threads share it as they do in earnest.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
