"""Accounts that the hospital's directory vouches for. Their roles follow their groups."""

from collections.abc import Iterable
from itertools import count

from django.db import transaction

from pse_reporting.accounts.claims import Claims, DirectoryRefusalError, groups_in
from pse_reporting.accounts.models import GroupRole, User
from pse_reporting.accounts.officer_cover import asking_before_the_last_officer_goes
from pse_reporting.accounts.people import ACCOUNTS, set_grants
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters
from pse_reporting.limits import NAME_LENGTH


@transaction.atomic
def admit(*, claims: Claims) -> User:
    """Known by the subject alone: a name or an address that matches a local account does not take it over."""
    subject = str(claims["sub"])
    username = User.normalize_username(
        str(claims.get("preferred_username") or claims.get("email") or subject)
    )[:140]
    user = User.objects.select_for_update().filter(directory_id=subject).first()
    if user is None:
        names = (f"{username}-{n}" if n > 1 else username for n in count(1))
        user = User(
            directory_id=subject, username=next(n for n in names if not User.objects.filter(username=n))
        )
        user.set_unusable_password()
    if not user.is_active:
        raise DirectoryRefusalError(f"User {user.pk} may not sign in.", "Ask an administrator.")
    user.directory_groups = groups_in(claims)
    user.name = str(claims.get("name") or username)[:NAME_LENGTH]
    user.email = str(claims.get("email") or "")[:254]
    user.save()
    _follow_groups(user, [user])
    return user


def roles_of_group(group: str) -> list[GroupRole]:
    return [role for role in GroupRole.objects.all() if role.group.casefold() == group.casefold()]


@transaction.atomic
def save_group_roles(
    *, administrator: Actor, group: str, roles: Iterable[GroupRole], confirmed: bool = False
) -> None:
    """They replace what the group had, at once for its known members."""
    require(administrator, Permission.ADMINISTER)
    counters.lock(ACCOUNTS)
    for role in roles_of_group(group):
        audit.record(administrator, f"group.{role.role}_revoked", role, detail=group)
        role.delete()
    for role in roles:
        role.group = group
        role.save()
        audit.record(administrator, f"group.{role.role}_granted", role, detail=group)
    known = User.objects.exclude(directory_id=None).iterator()
    members = [user for user in known if group.casefold() in user.directory_groups]
    with asking_before_the_last_officer_goes(confirmed=confirmed):
        _follow_groups(administrator, members)


def _follow_groups(actor: Actor, users: Iterable[User]) -> None:
    roles = list(GroupRole.objects.all())
    for user in users:
        set_grants(actor, user, [role for role in roles if role.group.casefold() in user.directory_groups])
