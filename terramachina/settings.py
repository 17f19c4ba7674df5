"""Safe for the internet as they stand. docs/hosting.md lists the variables that change them."""

from importlib.metadata import version

import django_stubs_ext
from csp.constants import NONE, SELF

from terramachina import environment
from terramachina.environment import env

django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_folder()
ASSETS_DIR = environment.assets_folder()
DEBUG = env.bool("TERRAMACHINA_DEBUG", False)
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

PUBLIC_URL = environment.address("TERRAMACHINA_URL")
LAN_URL = environment.address("TERRAMACHINA_LAN_URL")  # `serve --lan` sets it for its workers.
TRUSTED_PROXIES = env.str("TERRAMACHINA_PROXIES", "127.0.0.1,::1")
SIGN_UP_OPEN = env.bool("TERRAMACHINA_SIGN_UP", True)
RATE_SCALE = environment.number("TERRAMACHINA_RATE_SCALE", 1)
QUOTA_SCALE = environment.number("TERRAMACHINA_QUOTA_SCALE", 1)
DAILY_BACKUPS = environment.number("TERRAMACHINA_BACKUPS", 14)

INSTALLED_APPS = [
    "terramachina",
    "sheets",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "terramachina.trouble.TroubleMiddleware",
]
ROOT_URLCONF = "terramachina.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {"environment": "sheets.markup.templating.environment"},
    },
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
USE_I18N = False
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "sheets.User"
AUTHENTICATION_BACKENDS = ["sheets.sign_ins.Backend"]
SESSION_ENGINE = "sheets.sign_ins"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "/login/"
LOGIN_REDIRECT_URL = "/"
# A guest has nothing but this cookie, so it lasts as long as browsers allow.
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = 400 * 24 * 60 * 60

CSRF_TRUSTED_ORIGINS = [url for url in (PUBLIC_URL, LAN_URL) if url]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *map(environment.host, CSRF_TRUSTED_ORIGINS)]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading, would bind sites that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header over plain http, and complain.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SECURE_SSL_REDIRECT else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

MAX_UPLOAD_BYTES = 320 * 1024 * 1024 * QUOTA_SCALE  # A campaign with all the pictures allowed.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000  # The form of a homebrew class with every row in use.
DATA_UPLOAD_MAX_NUMBER_FILES = 10

# One fingerprint in the path versions every file, so that browsers can keep them for good and
# modules can import each other by their plain names.
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_VERSION = environment.fingerprint(ASSETS_DIR / "static", version("django-htmx"))
STATIC_URL = "/static/dev/" if DEBUG else f"/static/{STATIC_VERSION}/"
STATIC_ROOT = None if DEBUG else DATA_DIR / "static" / STATIC_VERSION
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedStaticFilesStorage"}}
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/(?!dev/)"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"paths": {"()": "terramachina.logs.HidePaths"}},
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["paths"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "pypdf": {"level": "CRITICAL"},  # It reports each flaw of an uploaded PDF.
        "sheets": {"level": "INFO"},
        "terramachina": {"level": "INFO"},
    },
}
