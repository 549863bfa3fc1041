"""Settings come from the environment. docs/running.md lists them."""

import atexit
import gc
import os
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from django.contrib.messages import constants as message_levels
from xstatic.pkg import roboto_fontface

from pse_reporting import limits, service_urls
from pse_reporting.cli import data_dir
from pse_reporting.jobs.lanes import BULK_QUEUE, URGENT_QUEUE, Lane
from pse_reporting.secret import stored_secret

django_stubs_ext.monkeypatch()
env = environ.Env()
# The matrices are small, and idle BLAS threads would spin on the cores that serve pages.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# By default Python looks for cycles after every 700 new objects, which costs a fifth of `pse init`.
gc.set_threshold(50_000)
# It would also take every loaded module apart before exiting, which adds a third to a short command.
atexit.register(gc.freeze)

DATA_DIR = data_dir()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
# numba's compiled code and the embedding model are cached in the home folder, which a service may lack.
if not os.access(os.path.expanduser("~"), os.W_OK):  # noqa: PTH111 (pathlib raises if there is no home)
    os.environ.setdefault("XDG_CACHE_HOME", str(DATA_DIR / "cache"))

DEMO = env.bool("PSE_DEMO", False)
DEBUG = env.bool("PSE_DEBUG", False)
# Secrets are read from `os.environ`, since `env` takes a leading $ to name another variable.
SECRET_KEY = os.environ.get("PSE_SECRET_KEY") or stored_secret(DATA_DIR)
EMBEDDING_MODEL = env.str("PSE_EMBEDDING_MODEL", "") or "Xenova/all-MiniLM-L6-v2"
FILINGS_AN_HOUR = int(env.str("PSE_FILINGS_AN_HOUR", "") or limits.FILINGS_AN_HOUR)
WEB_PROCESSES = max(int(env.str("PSE_WEB_PROCESSES", "") or 0), 0)  # 0 leaves it to the number of cores
REQUIRE_TOTP = env.bool("PSE_REQUIRE_TOTP", not DEMO)

# The administrator can add a host at run time, so `web.shared.middleware` checks the host.
ALLOWED_HOSTS = ["*"]
KNOWN_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("PSE_ALLOWED_HOSTS", default=[])]
TLS_PROXY = env.str("PSE_TLS_PROXY", "")
PUBLISHED_AT = env.str("PSE_PUBLISH", "")  # where a container's port is on its host
CA_FILE = env.str("PSE_CA_FILE", "")

INSTALLED_APPS = [
    "pse_reporting.web",
    "pse_reporting.demo",
    "pse_reporting.operations",
    "pse_reporting.exchange",
    "pse_reporting.insights",
    "pse_reporting.reviews",
    "pse_reporting.studies",
    "pse_reporting.matching",
    "pse_reporting.events",
    "pse_reporting.taxonomy",
    "pse_reporting.notices",
    "pse_reporting.accounts",
    "pse_reporting.audit",
    "pse_reporting.jobs",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "bootstrap",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "pse_reporting.web.setup.status.middleware.probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "pse_reporting.web.shared.middleware.going_first.go_first",
    "csp.middleware.CSPMiddleware",
    "pse_reporting.web.shared.middleware.caching.never_store",
    "pse_reporting.web.shared.middleware.remembering.remember_while_reading",
    "pse_reporting.web.shared.middleware.installation.installation",
    "pse_reporting.web.shared.middleware.resending.SendOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "pse_reporting.web.shared.sessions.time_out",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "pse_reporting.web.shared.middleware.storage_failures.Unavailable",
]
MESSAGE_TAGS = {  # These are the styles of a notice.
    message_levels.INFO: "notice-good",
    message_levels.SUCCESS: "notice-good",
    message_levels.WARNING: "notice-warning",
    message_levels.ERROR: "notice-bad",
}
ROOT_URLCONF = "pse_reporting.web.urls"
LINK_PATH_FUNCTION = "pse_reporting.web.notices.addresses.path_of"

DATABASES: dict[str, Any] = {}
_database_url = env.str("DATABASE_URL", "")
if _database_url:
    DATABASES["default"] = {
        **service_urls.database_settings(_database_url),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }
else:
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "pse.sqlite3",
        "CONN_MAX_AGE": None,
    }
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = service_urls.broker_url(REDIS_URL) if REDIS_URL else ""
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 2,
    "socket_timeout": 10,
    "queue_order_strategy": "priority",  # A worker that takes from both queues empties the first first.
}
CELERY_TASK_QUEUES = {queue: {"routing_key": queue} for queue in (URGENT_QUEUE, BULK_QUEUE)}
CELERY_TASK_DEFAULT_QUEUE = BULK_QUEUE
CELERY_TASK_ROUTES = {lane.task: {"queue": lane.queue} for lane in Lane}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE = {
    lane.value: {"task": lane.task, "schedule": 10, "options": {"expires": 10}} for lane in Lane
}
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
CELERY_BEAT_SYNC_EVERY = 1  # the health check watches that file

SMTP_URL = env.str("PSE_SMTP_URL", "")
if SMTP_URL:
    globals().update(service_urls.mail_settings(SMTP_URL))
DEFAULT_FROM_EMAIL = env.str("PSE_MAIL_FROM", "") or "pse-reporting@localhost"
EMAIL_TIMEOUT = 10

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "sign-in"

OIDC_URL = env.str("PSE_OIDC_URL", "")
OIDC_GROUPS_CLAIM = env.str("PSE_OIDC_GROUPS_CLAIM", "") or "groups"
SOCIALACCOUNT_ADAPTER = "pse_reporting.web.sign_in.directory.Adapter"
SOCIALACCOUNT_ONLY = True
ACCOUNT_EMAIL_VERIFICATION = "none"
SOCIALACCOUNT_LOGIN_ON_GET = True  # the provider always asks who it is
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {
    "openid_connect": {
        "APP": {
            "provider_id": "directory",
            "client_id": env.str("PSE_OIDC_CLIENT_ID", ""),
            "secret": os.environ.get("PSE_OIDC_CLIENT_SECRET", ""),
            "settings": {
                "server_url": OIDC_URL.rstrip("/"),
                "scope": (env.str("PSE_OIDC_SCOPES", "") or "openid profile email").split(),
                "oauth_pkce_enabled": True,
                # On a shared computer the provider may still remember the last person.
                # `max_age` obliges it to say when it last asked who this is.
                "auth_params": {"prompt": "login", "max_age": "1"},
            },
        }
    }
}

_uses_tls = bool(TLS_PROXY)
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SESSION_COOKIE_AGE = limits.SESSION_HOURS * 60 * 60
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
SESSION_COOKIE_SECURE = _uses_tls
CSRF_COOKIE_SECURE = _uses_tls
CSRF_COOKIE_AGE = None
CSRF_FAILURE_VIEW = "pse_reporting.web.sign_in.stale_pages.csrf_failure"
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _uses_tls else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = _uses_tls
SECURE_HSTS_PRELOAD = _uses_tls
SECURE_SSL_REDIRECT = _uses_tls
SECURE_REFERRER_POLICY = "same-origin"
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.FIELDS_A_REQUEST
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_TZ = True

# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "pse_reporting.web.templatetags.badges",
                "pse_reporting.web.templatetags.components",
                "pse_reporting.web.templatetags.subjects",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pse_reporting.web.shared.navigation.context",
            ],
        },
    }
]
FORM_RENDERER = "pse_reporting.web.shared.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static", ("roboto", Path(roboto_fontface.BASE_DIR) / "fonts" / "roboto")]
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["pse_reporting.web.shared.api_access.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["pse_reporting.web.shared.api_access.BoundedJSONParser"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "pse_reporting.web.shared.api_access.handle_exception",
    "PAGE_SIZE": 100,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "PSE Reporting",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "ENUM_NAME_OVERRIDES": {
        "SourceEnum": "pse_reporting.events.models.Source",
        "SeverityEnum": "pse_reporting.events.models.Severity",
        "HarmEnum": "pse_reporting.events.models.Harm",
        "KindEnum": "pse_reporting.events.models.Kind",
        "ReviewKindEnum": "pse_reporting.reviews.models.Review.Kind",
        "RuleKindEnum": "pse_reporting.reviews.models.DeadlineRule.Kind",
        "CandourStageEnum": "pse_reporting.reviews.models.CandourStage.Kind",
        "CandourOutcomeEnum": "pse_reporting.reviews.models.CandourStage.Outcome",
        "MessageKindEnum": "pse_reporting.events.models.Message.Kind",
    },
}

# No request is logged unless it fails in the server: the time of a visit could identify a reporter.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "pse_reporting.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR", "handlers": []},
        # It warns twice of every retry, and the commands say once that the model is missing.
        "huggingface_hub.utils._http": {"level": "ERROR"},
        "bs4.dammit": {"level": "ERROR"},  # It warns of an empty file, which has its own message.
        "waitress.queue": {"level": "ERROR"},
    },
}
