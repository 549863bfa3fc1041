"""The second step of a local sign-in: a code from an authenticator app (RFC 6238)."""

import time

import pyotp
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import constant_time_compare

from pse_reporting.accounts.models import Installation, Role, User
from pse_reporting.audit import log as audit

WRONG_CODE = "That code is wrong or used. Wait for the next one, and check that the phone's clock is right."
_SECONDS_A_STEP = 30
_ISSUER_LENGTH = 60


def may_enrol(user: User) -> bool:
    """The directory looks after the second step of its own accounts."""
    return not user.totp_secret and not user.directory_id


def must_enrol(user: User) -> bool:
    if not settings.REQUIRE_TOTP or not may_enrol(user):
        return False
    return user.grants.filter(role__in=[Role.OFFICER, Role.ADMINISTRATOR]).exists()


def enrolment_link(user: User, secret: str) -> str:
    """What an authenticator app reads from the QR code."""
    issuer = f"PSE Reporting {Installation.current().name}"[:_ISSUER_LENGTH].strip()
    return pyotp.TOTP(secret).provisioning_uri(name=user.username, issuer_name=issuer)


@transaction.atomic
def enrol(*, user: User, secret: str, code: str) -> None:
    step = _step_of(secret, code)
    if step is None:
        raise ValidationError({"code": WRONG_CODE})
    user.totp_secret = secret
    user.totp_step = step
    user.save(update_fields=["totp_secret", "totp_step"])
    audit.record(user, "user.saved", user, ["totp"])


def spend_code(user: User, code: str) -> bool:
    """Whether the code is right and new. One update checks and spends it, so it cannot work twice at once."""
    step = _step_of(user.totp_secret, code)
    if step is None:
        return False
    unspent = User.objects.filter(pk=user.pk, totp_step__lt=step)
    return unspent.update(totp_step=step) > 0


def _step_of(secret: str, code: str) -> int | None:
    """The newest step that has this code, or None for a wrong code. A phone's clock may be one step out."""
    digits = "".join(code.split())
    codes = pyotp.HOTP(secret)
    current_step = int(time.time()) // _SECONDS_A_STEP
    for step in (current_step + 1, current_step, current_step - 1):
        if constant_time_compare(codes.at(step), digits):
            return step
    return None
