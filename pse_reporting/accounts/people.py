"""Adding and changing the people who can sign in."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.crypto import salted_hmac

from pse_reporting.accounts.grants import set_grants
from pse_reporting.accounts.models import Grant, Role, User
from pse_reporting.accounts.officer_cover import asking_before_the_last_officer_goes
from pse_reporting.accounts.permissions import OPERATOR, Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters

ACCOUNTS_LOCK = "accounts"
ACCESS_RESET = "user.access_reset"
_AUDITED_FIELDS = ("name", "username", "email", "password")
_SETUP_TOKEN_LENGTH = 32
_RESCUE_PASSWORD_BYTES = 15


def setup_token() -> str | None:
    """The secret part of the link that creates the first administrator, until there is one."""
    if Grant.objects.filter(role=Role.ADMINISTRATOR).exists():
        return None
    return salted_hmac("first administrator", "", algorithm="sha256").hexdigest()[:_SETUP_TOKEN_LENGTH]


@transaction.atomic
def create_first_administrator(*, user: User, password: str) -> None:
    counters.lock(ACCOUNTS_LOCK)
    if setup_token() is None:
        raise PermissionDenied
    save_user(administrator=OPERATOR, user=user, grants=[Grant(role=Role.ADMINISTRATOR)], password=password)


@transaction.atomic
def save_user(
    *, administrator: Actor, user: User, grants: Sequence[Grant], password: str = "", confirmed: bool = False
) -> None:
    """The user ends with exactly these grants. An empty password leaves theirs as it is."""
    require(administrator, Permission.ADMINISTER)
    counters.lock(ACCOUNTS_LOCK)  # Two administrators must not remove each other at once.
    if user.directory_id:
        # The directory decides both.
        grants = list(user.grants.all())
        password = ""
    _set_password(user, password)
    user.full_clean()

    is_new = not user.pk
    stored = User.objects.filter(pk=user.pk).first() or User()
    with asking_before_the_last_officer_goes(confirmed=confirmed), _keeping_an_administrator():
        _store(administrator, user, stored)
        set_grants(administrator, user, grants)

    is_given_a_password = bool(password) and administrator != user
    if is_given_a_password or not user.is_active:
        user.tokens.all().delete()
    audit.record(administrator, "user.saved", user, _changed_fields(stored, user))
    if is_given_a_password and not is_new:
        audit.record(administrator, ACCESS_RESET, user)


def _set_password(user: User, password: str) -> None:
    if password:
        user.set_password(password)
    elif not user.password:
        user.set_unusable_password()


def _store(administrator: Actor, user: User, stored: User) -> None:
    """Switching an account on ends its sessions too, since an earlier release left them when it went off."""
    is_switched = stored.is_active != user.is_active
    user.sessions_ended = stored.sessions_ended
    if is_switched:
        user.sessions_ended += 1
    user.save()
    if is_switched:
        audit.record(administrator, "user.enabled" if user.is_active else "user.disabled", user)


def _changed_fields(stored: User, user: User) -> list[str]:
    return [name for name in _AUDITED_FIELDS if getattr(stored, name) != getattr(user, name)]


@contextmanager
def _keeping_an_administrator() -> Iterator[None]:
    administrators = User.objects.with_role(Role.ADMINISTRATOR)
    had_one = administrators.exists()
    yield
    if had_one and not administrators.exists():
        raise ValidationError("This is the only administrator. Appoint another first.")


@transaction.atomic
def change_password(*, user: User, old_password: str, new_password: str) -> None:
    if not user.check_password(old_password):
        raise ValidationError({"old_password": "This is not your current password."})
    user.set_password(new_password)
    user.save(update_fields=["password"])
    audit.record(user, "user.saved", user, ["password"])


@transaction.atomic
def reset_access(*, administrator: Actor, user: User) -> None:
    """For a lost phone or a misused account: its second step, sessions and tokens all end."""
    require(administrator, Permission.ADMINISTER)
    user.totp_secret = ""
    user.sessions_ended += 1
    user.save()
    user.tokens.all().delete()
    audit.record(administrator, ACCESS_RESET, user)


@transaction.atomic
def rescue_administrator(*, username: str) -> str:
    """Make this a local administrator who can sign in. Returns the new password."""
    name = User.normalize_username(username)
    user = User.objects.filter(username=name).first() or User(username=name, name=username)
    if user.directory_id:
        raise ValidationError("This account belongs to the directory. Give another name, for a local one.")
    user.is_active = True
    grants = [Grant(role=Role.ADMINISTRATOR)]
    if user.pk:
        grants.extend(user.grants.all())
    password = secrets.token_urlsafe(_RESCUE_PASSWORD_BYTES)
    save_user(administrator=OPERATOR, user=user, grants=grants, password=password)
    reset_access(administrator=OPERATOR, user=user)
    return password
