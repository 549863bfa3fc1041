"""Accounts that the hospital's directory vouches for. Their roles follow their groups."""

from collections.abc import Iterable

from django.db import transaction

from pse_reporting.accounts.claims import Claims, DirectoryRefusalError, groups_in
from pse_reporting.accounts.grants import set_grants
from pse_reporting.accounts.models import GroupRole, User
from pse_reporting.accounts.officer_cover import asking_before_the_last_officer_goes
from pse_reporting.accounts.people import ACCOUNTS_LOCK
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters
from pse_reporting.limits import NAME_LENGTH

_USERNAME_LENGTH = 140  # This leaves room for a number after it.
_EMAIL_LENGTH = 254


@transaction.atomic
def admit(*, claims: Claims) -> User:
    """The account of whoever the claims are about, brought up to date with them.

    It is found by the subject alone, so a name or an address that matches a local account cannot take it.
    """
    subject = str(claims["sub"])
    username = _username_in(claims)
    user = User.objects.select_for_update().filter(directory_id=subject).first()
    if user is None:
        user = User(directory_id=subject, username=_unused_username(username))
        user.set_unusable_password()
    if not user.is_active:
        raise DirectoryRefusalError(f"User {user.pk} may not sign in.", "Ask an administrator.")
    user.directory_groups = groups_in(claims)
    user.name = str(claims.get("name") or username)[:NAME_LENGTH]
    user.email = str(claims.get("email") or "")[:_EMAIL_LENGTH]
    user.save()
    _follow_groups(user, [user])
    return user


def _username_in(claims: Claims) -> str:
    claimed = claims.get("preferred_username") or claims.get("email") or claims["sub"]
    return User.normalize_username(str(claimed))[:_USERNAME_LENGTH]


def _unused_username(wanted: str) -> str:
    username = wanted
    number = 1
    while User.objects.filter(username=username).exists():
        number += 1
        username = f"{wanted}-{number}"
    return username


def roles_of_group(group: str) -> list[GroupRole]:
    return [role for role in GroupRole.objects.all() if role.group.casefold() == group.casefold()]


@transaction.atomic
def save_group_roles(
    *, administrator: Actor, group: str, roles: Iterable[GroupRole], confirmed: bool = False
) -> None:
    """Replace the group's roles. Those of its members who have ever signed in get them at once."""
    require(administrator, Permission.ADMINISTER)
    counters.lock(ACCOUNTS_LOCK)
    for role in roles_of_group(group):
        audit.record(administrator, f"group.{role.role}_revoked", role, detail=group)
        role.delete()
    for role in roles:
        role.group = group
        role.save()
        audit.record(administrator, f"group.{role.role}_granted", role, detail=group)
    directory_users = User.objects.exclude(directory_id=None).iterator()
    members = [user for user in directory_users if group.casefold() in user.directory_groups]
    with asking_before_the_last_officer_goes(confirmed=confirmed):
        _follow_groups(administrator, members)


def _follow_groups(actor: Actor, users: Iterable[User]) -> None:
    roles = list(GroupRole.objects.all())
    for user in users:
        own_roles = [role for role in roles if role.group.casefold() in user.directory_groups]
        set_grants(actor, user, own_roles)
