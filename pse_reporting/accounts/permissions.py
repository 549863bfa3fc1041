"""What each role permits."""

from enum import StrEnum

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied

from pse_reporting.accounts.models import Role, User


class Operator:
    """Whoever runs a `pse` command. They can already read the database."""

    pk = None


OPERATOR = Operator()
Actor = User | Operator
Visitor = Actor | AnonymousUser


class Permission(StrEnum):
    SIGNED_IN = "signed_in"
    READ_EVENTS = "read_events"
    REVIEW = "review"
    IMPORT = "import"
    AUDIT = "audit"
    CURATE = "curate"
    ADMINISTER = "administer"


_BY_ROLE: dict[str, set[Permission]] = {
    Role.MANAGER: {Permission.READ_EVENTS},
    Role.OFFICER: {Permission.READ_EVENTS, Permission.REVIEW, Permission.IMPORT, Permission.AUDIT},
    Role.ADMINISTRATOR: {Permission.CURATE, Permission.ADMINISTER, Permission.IMPORT, Permission.AUDIT},
}


def permissions_of(visitor: Visitor) -> set[Permission]:
    if isinstance(visitor, Operator):
        return set(Permission)
    if not isinstance(visitor, User) or not visitor.is_active:
        return set()
    permissions = {Permission.SIGNED_IN}
    for role in visitor.grants.values_list("role", flat=True):
        permissions |= _BY_ROLE[role]
    return permissions


def require(visitor: Visitor, permission: Permission) -> None:
    if permission not in permissions_of(visitor):
        raise PermissionDenied
