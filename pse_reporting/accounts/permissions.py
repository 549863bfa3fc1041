"""What each role permits."""

from enum import StrEnum
from functools import cache

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef

from pse_reporting.accounts.models import Role, User
from pse_reporting.remembering import remembered


class Operator:
    """Whoever runs a `pse` command. They can already read the database."""

    pk = None


OPERATOR = Operator()
Actor = User | Operator
Visitor = Actor | AnonymousUser


class Permission(StrEnum):
    SIGNED_IN = "signed_in"
    READ_EVENTS = "read_events"
    READ_FIGURES = "read_figures"  # Counts, rates and charts, which hold none of a report's words.
    READ_BOARD_PACK = "read_board_pack"
    REVIEW = "review"
    IMPORT = "import"
    AUDIT = "audit"
    CURATE = "curate"
    ADMINISTER = "administer"


_OF_A_READER = {Permission.READ_EVENTS, Permission.READ_FIGURES}
_BY_ROLE: dict[str, set[Permission]] = {
    Role.MANAGER: _OF_A_READER,
    Role.OFFICER: {
        *_OF_A_READER,
        Permission.READ_BOARD_PACK,
        Permission.REVIEW,
        Permission.IMPORT,
        Permission.AUDIT,
    },
    Role.EXECUTIVE: {Permission.READ_FIGURES, Permission.READ_BOARD_PACK},
    Role.ADMINISTRATOR: {Permission.CURATE, Permission.ADMINISTER, Permission.IMPORT, Permission.AUDIT},
}


@cache
def on_a_review_team() -> Exists:
    """A column for a query of users."""
    return Exists(User.objects.filter(pk=OuterRef("pk"), review_teams__isnull=False))


@remembered
def permissions_of(visitor: Visitor) -> set[Permission]:
    if isinstance(visitor, Operator):
        return set(Permission)
    if not isinstance(visitor, User) or not visitor.is_active:
        return set()
    permissions = {Permission.SIGNED_IN}
    held = User.objects.filter(pk=visitor.pk).values_list(
        "grants__role", "grants__division", "specialist_teams", on_a_review_team()
    )
    for role, division_id, team_id, is_member in held:
        if role == Role.OFFICER and division_id:
            permissions |= _BY_ROLE[role] - {Permission.IMPORT}  # An import reaches a whole site.
        elif role:
            permissions |= _BY_ROLE[role]
        if team_id or is_member:
            permissions |= _OF_A_READER
    return permissions


def require(visitor: Visitor, permission: Permission) -> None:
    if permission not in permissions_of(visitor):
        raise PermissionDenied
