"""Telling whom a form was drawn for, after their session has ended.

Every form carries its browser's CSRF secret, and each sign-in gets a new secret. Part of that secret is
a signature of the user who signed in. So the server can check a form's author without storing anything.
"""

import re

from django.http import HttpRequest
from django.middleware.csrf import CSRF_SECRET_LENGTH, _unmask_cipher_token  # type: ignore[attr-defined]
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac

from pse_reporting.accounts.models import User

_MASKED_TOKEN = re.compile("[A-Za-z0-9]{64}")
# A signed secret is this label, then random characters, then the signature.
_LABEL = "Author"
_RANDOM_LENGTH = 12


def sign_future_forms(request: HttpRequest, user: User) -> None:
    """Call it after `auth.login`, which has asked for the CSRF cookie to be sent again."""
    request.META["CSRF_COOKIE"] = _signed_secret(_LABEL + get_random_string(_RANDOM_LENGTH), user)


def secret_behind(token: str) -> str:
    """The CSRF secret that a form's token was made from. It is empty if the token is damaged."""
    if not _MASKED_TOKEN.fullmatch(token):
        return ""
    return str(_unmask_cipher_token(token))


def was_drawn_for_another(token: str, user: User) -> bool:
    """Whether the form with this token was drawn during someone else's sign-in."""
    secret = secret_behind(token)
    if not secret.startswith(_LABEL):
        return False
    signed_part = secret[: len(_LABEL) + _RANDOM_LENGTH]
    return not constant_time_compare(secret, _signed_secret(signed_part, user))


def _signed_secret(start: str, user: User) -> str:
    signature = salted_hmac("form author", f"{start} {user.pk}", algorithm="sha256").hexdigest()
    return (start + signature)[:CSRF_SECRET_LENGTH]
