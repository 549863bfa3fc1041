"""The second step of a local sign-in: a code from an authenticator app (RFC 6238)."""

import time

import pyotp
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import constant_time_compare

from pse_reporting.accounts.models import Role, User
from pse_reporting.audit import log as audit

WRONG_CODE = "That code is wrong or used. Wait for the next one, and check that the phone's clock is right."
_SECONDS_A_STEP = 30


def must_enrol(user: User) -> bool:
    if not settings.REQUIRE_TOTP or user.totp_secret or user.directory_id:
        return False
    return user.grants.filter(role__in=[Role.OFFICER, Role.ADMINISTRATOR]).exists()


@transaction.atomic
def enrol(*, user: User, secret: str, code: str) -> None:
    if not (step := _step_of(secret, code)):
        raise ValidationError({"code": WRONG_CODE})
    user.totp_secret, user.totp_step = secret, step
    user.save(update_fields=["totp_secret", "totp_step"])
    audit.record(user, "user.saved", user, ["totp"])


def spend_code(user: User, code: str) -> bool:
    step = _step_of(user.totp_secret, code)
    return bool(User.objects.filter(pk=user.pk, totp_step__lt=step).update(totp_step=step))


def _step_of(secret: str, code: str) -> int:
    """0 for a wrong code. A clock may be one step out."""
    now, typed = int(time.time()) // _SECONDS_A_STEP, "".join(code.split())
    steps = (now - 1, now, now + 1)
    return max(n * constant_time_compare(pyotp.HOTP(secret).at(n), typed) for n in steps)
