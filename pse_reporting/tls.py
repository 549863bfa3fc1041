"""Whose certificates are trusted for the mail server and the directory."""

import ssl
from typing import Any

from django.conf import settings
from requests.adapters import HTTPAdapter


def client_context() -> ssl.SSLContext:
    """The system's certificate authorities, and the hospital's own."""
    context = ssl.create_default_context()
    if settings.CA_FILE:
        context.load_verify_locations(settings.CA_FILE)
    return context


class TrustingAdapter(HTTPAdapter):
    """Has `requests` trust those too. By itself it knows only the public ones."""

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        pool["ssl_context"] = client_context()
        return host, pool
