import secrets
from collections.abc import Iterable, Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.crypto import salted_hmac

from pse_reporting.accounts.models import Grant, Role, ScopedRole, User
from pse_reporting.accounts.officer_cover import asking_before_the_last_officer_goes
from pse_reporting.accounts.permissions import OPERATOR, Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters

ACCOUNTS = "accounts"
ADMINISTRATOR_READS, ACCESS_RESET = "administrator.may_read", "user.access_reset"


def setup_token() -> str | None:
    """The secret part of the link that creates the first administrator, until there is one."""
    if Grant.objects.filter(role=Role.ADMINISTRATOR).exists():
        return None
    return salted_hmac("first administrator", "", algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def create_first_administrator(*, user: User, password: str) -> None:
    counters.lock(ACCOUNTS)
    if setup_token() is None:
        raise PermissionDenied
    save_user(administrator=OPERATOR, user=user, grants=[Grant(role=Role.ADMINISTRATOR)], password=password)


@transaction.atomic
def save_user(
    *, administrator: Actor, user: User, grants: Sequence[Grant], password: str = "", confirmed: bool = False
) -> None:
    require(administrator, Permission.ADMINISTER)
    counters.lock(ACCOUNTS)  # two administrators must not remove each other at once
    administrators = Grant.objects.filter(role=Role.ADMINISTRATOR, user__is_active=True)
    had_one, is_new = administrators.exists(), not user.pk
    if user.directory_id:
        grants, password = list(user.grants.all()), ""  # the directory decides both
    if password:
        user.set_password(password)
    elif not user.password:
        user.set_unusable_password()
    user.full_clean()
    before = User.objects.filter(pk=user.pk).first() or User()
    changed = [
        name
        for name in ("name", "username", "email", "password")
        if getattr(before, name) != getattr(user, name)
    ]
    is_switched = before.is_active != user.is_active
    # On the way back too: an account that was switched off before this was counted may still have sessions.
    user.sessions_ended = before.sessions_ended + is_switched
    with asking_before_the_last_officer_goes(confirmed=confirmed):
        user.save()
        if is_switched:
            audit.record(administrator, "user.enabled" if user.is_active else "user.disabled", user)
        set_grants(administrator, user, grants)
        if had_one and not administrators.exists():
            raise ValidationError("This is the only administrator. Appoint another first.")
    if not user.is_active or (password and administrator != user):
        user.tokens.all().delete()
    audit.record(administrator, "user.saved", user, changed)
    if password and not is_new and administrator != user:
        audit.record(administrator, ACCESS_RESET, user)


def note_failed_sign_in(username: str) -> None:
    """Only for those with a role. Others mostly sign in to report."""
    if user := User.objects.filter(username=User.normalize_username(username), grants__isnull=False).first():
        audit.record(user, "user.sign_in_failed", user)


def set_grants(actor: Actor, user: User, roles: Iterable[ScopedRole]) -> None:
    held = {(grant.role, grant.site_id, grant.unit_id): grant for grant in user.grants.all()}
    wanted = {(each.role, each.site_id, each.unit_id) for each in roles}
    for key in held.keys() - wanted:
        audit.record(actor, f"{key[0]}.revoked", user, detail=str(held[key]))
        held[key].delete()
    for role, site_id, unit_id in wanted - held.keys():
        grant = user.grants.create(role=role, site_id=site_id, unit_id=unit_id)
        audit.record(actor, f"{role}.granted", user, detail=str(grant))
    # Also when the administrator's role is given up in the same step.
    administers = any(role == Role.ADMINISTRATOR for role, *_ in [*held, *wanted])
    if administers and any(role != Role.ADMINISTRATOR for role, *_ in wanted - held.keys()):
        audit.record(actor, ADMINISTRATOR_READS, user)


@transaction.atomic
def change_password(*, user: User, password: str) -> None:
    user.set_password(password)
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
    name, password = User.normalize_username(username), secrets.token_urlsafe(15)
    user = User.objects.filter(username=name).first() or User(username=name, name=username)
    if user.directory_id:
        raise ValidationError("This account belongs to the directory. Give another name, for a local one.")
    user.is_active = True
    grants = [*(user.grants.all() if user.pk else ()), Grant(role=Role.ADMINISTRATOR)]
    save_user(administrator=OPERATOR, user=user, grants=grants, password=password)
    reset_access(administrator=OPERATOR, user=user)
    return password
