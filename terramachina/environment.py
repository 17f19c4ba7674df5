"""What the settings read from the machine: variables, the data folder and the secret key."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

SECRET_KEY_FILE = "secret-key"
SECRET_KEY_LENGTH = 50

env = environ.Env()


def data_folder() -> Path:
    chosen = env.str("TERRAMACHINA_DATA", "") or platformdirs.user_data_dir("terramachina", False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder}: {error.strerror}. Set TERRAMACHINA_DATA."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("TERRAMACHINA_SECRET_KEY"):
        if len(given) < SECRET_KEY_LENGTH:
            raise ImproperlyConfigured(
                f"TERRAMACHINA_SECRET_KEY must be {SECRET_KEY_LENGTH} or more random characters. "
                "`openssl rand -hex 32` makes one."
            )
        return given
    path = folder / SECRET_KEY_FILE
    try:
        if not path.exists():
            store_secret_key(folder, secrets.token_urlsafe(48))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use the secret key {path}: {error.strerror}. Set TERRAMACHINA_DATA."
        ) from error


def store_secret_key(folder: Path, key: str) -> None:
    # A private draft is renamed into place, so that no crash leaves half a key.
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(folder / SECRET_KEY_FILE)


def address(variable: str) -> str:
    """The scheme, host and port in that variable, or nothing if it is not set."""
    url = os.environ.get(variable, "").strip().rstrip("/").lower()
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        bare = url in (f"http://{parts.netloc}", f"https://{parts.netloc}")
        if bare and parts.hostname and parts.port != 0:
            return url
    raise ImproperlyConfigured(
        f"{variable} must be an address with no path, such as https://table.example.org."
    )


def host(url: str) -> str:
    name = urlsplit(url).hostname or ""
    return f"[{name}]" if ":" in name else name


def number(variable: str, default: int) -> int:
    text = os.environ.get(variable) or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{variable} must be a whole number, not {text!r}.")
    return int(text)


def database(folder: Path) -> dict[str, Any]:
    lasting = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    url = os.environ.get("DATABASE_URL")
    if not url:
        return lasting | {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "terramachina.sqlite3",
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name. Unset it for SQLite."
        )
    config: dict[str, Any] = env.db_url_config(url)
    # Planning a query costs PostgreSQL as much as running it, so it keeps the plans of repeats.
    options = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": 2}
    return config | lasting | {"OPTIONS": options | config.get("OPTIONS", {})}


def assets_folder() -> Path:
    """Where templates/ and static/ are: in the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package if (package / "templates").is_dir() else package.parent


def fingerprint(folder: Path, *salt: str) -> str:
    digest = hashlib.sha256("".join(salt).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]
