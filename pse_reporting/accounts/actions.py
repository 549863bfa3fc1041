import hashlib
import secrets
from collections.abc import Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.crypto import salted_hmac

from pse_reporting.accounts.models import Grant, Installation, Role, Site, Token, Unit, User
from pse_reporting.accounts.permissions import OPERATOR, Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters

_ACCOUNTS = "accounts"


def setup_token() -> str | None:
    """The secret part of the link that creates the first administrator, until there is one."""
    if Grant.objects.filter(role=Role.ADMINISTRATOR).exists():
        return None
    return salted_hmac("first administrator", "", algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def create_first_administrator(*, user: User, password: str) -> None:
    counters.lock(_ACCOUNTS)
    if setup_token() is None:
        raise PermissionDenied
    save_user(administrator=OPERATOR, user=user, grants=[Grant(role=Role.ADMINISTRATOR)], password=password)


@transaction.atomic
def save_user(*, administrator: Actor, user: User, grants: Sequence[Grant], password: str = "") -> None:
    require(administrator, Permission.ADMINISTER)
    counters.lock(_ACCOUNTS)  # two administrators must not remove each other at once
    administrators = Grant.objects.filter(role=Role.ADMINISTRATOR, user__is_active=True)
    had_one = administrators.exists()
    if password:
        user.set_password(password)
    elif not user.password:
        user.set_unusable_password()
    user.full_clean()
    user.save()
    held = {(grant.role, grant.site_id, grant.unit_id): grant for grant in user.grants.all()}
    wanted = {(grant.role, grant.site_id, grant.unit_id): grant for grant in grants}
    for key in held.keys() - wanted.keys():
        audit.record(administrator, f"{key[0]}.revoked", user)
        held[key].delete()
    for key in wanted.keys() - held.keys():
        user.grants.add(wanted[key], bulk=False)
        audit.record(administrator, f"{key[0]}.granted", user)
    if had_one and not administrators.exists():
        raise ValidationError("This is the only administrator. Appoint another first.")
    audit.record(administrator, "user.saved", user, ["password"] if password else [])


@transaction.atomic
def change_password(*, user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    audit.record(user, "user.saved", user, ["password"])


@transaction.atomic
def save_setting(*, administrator: Actor, row: Installation | Site | Unit) -> None:
    require(administrator, Permission.ADMINISTER)
    row.full_clean()
    row.save()
    audit.record(administrator, f"{row._meta.model_name}.saved", row)


@transaction.atomic
def remove_site(*, administrator: Actor, site: Site) -> None:
    require(administrator, Permission.ADMINISTER)
    if site.units.exists():
        raise ValidationError("Move its units to another site first.")
    audit.record(administrator, "site.removed", site)
    site.grant_set.all().delete()
    site.delete()


@transaction.atomic
def issue_token(*, user: User, name: str) -> str:
    require(user, Permission.SIGNED_IN)
    secret = secrets.token_urlsafe(32)
    audit.record(user, "token.issued", Token.objects.create(user=user, name=name, digest=_digest(secret)))
    return secret


@transaction.atomic
def revoke_token(*, user: User, token: Token) -> None:
    if token.user_id != user.pk:
        raise PermissionDenied
    audit.record(user, "token.revoked", token)
    token.delete()


def user_of_token(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
