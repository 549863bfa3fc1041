"""Whose certificates are trusted for the mail server and the directory."""

import ssl

from django.conf import settings


def client_context() -> ssl.SSLContext:
    """The system's certificate authorities, and the hospital's own."""
    context = ssl.create_default_context()
    if settings.CA_FILE:
        context.load_verify_locations(settings.CA_FILE)
    return context
