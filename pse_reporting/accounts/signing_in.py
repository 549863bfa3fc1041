"""Checking a local account's password and code, and putting sign-ins on record."""

from django.contrib import auth
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.accounts.throttles import sign_in_throttles
from pse_reporting.accounts.totp import WRONG_CODE, spend_code
from pse_reporting.audit import log as audit


def check_credentials(*, username: str, password: str, code: str, address: str) -> User:
    """The user whom they prove. It is not atomic, since a refusal must stay on record."""
    throttles = sign_in_throttles(username, address)
    # Each try is paid for first, so that parallel guesses count too.
    for throttle in throttles:
        throttle.spend("Too many wrong passwords for this username. Wait 15 minutes.")
    try:
        user = _proven_user(username, password, code)
    except ValidationError:
        note_failed_sign_in(username)
        raise
    for throttle in throttles:
        throttle.refund()
    return user


def note_sign_in(user: User) -> None:
    if _is_on_record(user):
        audit.record(user, "user.signed_in", user)


def note_failed_sign_in(username: str) -> None:
    user = User.objects.filter(username=User.normalize_username(username)).first()
    if user is not None and _is_on_record(user):
        audit.record(user, "user.sign_in_failed", user)


def _is_on_record(user: User) -> bool:
    """Only those with a role are. Others mostly sign in to report, and an entry would date the report."""
    return user.grants.exists() or user.specialist_teams.exists()


def _proven_user(username: str, password: str, code: str) -> User:
    user = auth.authenticate(username=username, password=password)
    if user is None:
        raise ValidationError("That username and password do not match. Check both and try again.")
    if not user.totp_secret:
        return user
    if not code:
        raise ValidationError({"code": "Enter your password again, with the code."})
    if not spend_code(user, code):
        raise ValidationError({"code": WRONG_CODE})
    return user
