"""The addresses of the database, the broker and the mail server. No error quotes one: they hold passwords."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_SCHEME = re.compile(r"[\w.+-]+://")
_PATH_AND_OPTIONS = re.compile(r"/[^/@?]*\?\w+=")
_IMPLICIT_TLS_PORT = 465
_STARTTLS_PORTS = (25, 587)


def database_settings(url: str) -> dict[str, Any]:
    with _parsing("DATABASE_URL", url, example="postgres://user:password@host:5432/name") as escaped:
        return dict(environ.Env.db_url_config(escaped))


def broker_url(url: str) -> str:
    with _parsing("REDIS_URL", url, example="redis://:password@host:6379/0") as escaped:
        _ = urlsplit(escaped).port  # raises if it is no number
        return escaped


def mail_settings(url: str) -> dict[str, Any]:
    with _parsing("PSE_SMTP_URL", url, example="smtp+tls://user:password@host:587") as escaped:
        mail = dict(environ.Env.email_url_config(escaped))
    scheme = urlsplit(escaped).scheme
    if scheme.startswith("smtp"):
        mail["EMAIL_BACKEND"] = "pse_reporting.notices.smtp.EmailBackend"
    # django-environ takes smtps to mean STARTTLS, which is right only on the ports that begin in the clear.
    if scheme == "smtps" and mail["EMAIL_PORT"] not in _STARTTLS_PORTS:
        mail["EMAIL_USE_TLS"] = False
        mail["EMAIL_USE_SSL"] = True
        mail["EMAIL_PORT"] = mail["EMAIL_PORT"] or _IMPLICIT_TLS_PORT
    return mail


@contextmanager
def _parsing(name: str, url: str, *, example: str) -> Iterator[str]:
    """Gives the address ready to parse, and turns a failure into an error that does not quote it."""
    try:
        yield _with_escaped_credentials(url)
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(f"{name} cannot be read. Write it like {example}.") from None


def _with_escaped_credentials(url: str) -> str:
    """A password can be typed as it is, with `#`, `/`, `?` or `@`. One that is percent-encoded stays so."""
    if not _SCHEME.match(url):
        raise ValueError("It has no scheme.")
    scheme, rest = url.split("://", 1)
    options = _PATH_AND_OPTIONS.search(rest)
    end_of_host = options.start() if options else len(rest)  # an option's value can hold an @ too
    end_of_credentials = rest.rfind("@", 0, end_of_host)
    if end_of_credentials < 0 or rest.startswith("/"):
        return url
    credentials = quote(rest[:end_of_credentials], safe=":%")
    return f"{scheme}://{credentials}{rest[end_of_credentials:]}"
