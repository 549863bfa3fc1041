"""Giving and taking away a user's roles."""

from collections.abc import Iterable
from dataclasses import dataclass

from pse_reporting.accounts.models import Role, ScopedRole, User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit import log as audit

ADMINISTRATOR_READS = "administrator.may_read"


@dataclass(frozen=True)
class _Post:
    """A role and where it applies, whether a user or a directory group holds it."""

    role: str
    site_id: int | None
    division_id: int | None
    unit_id: int | None

    @classmethod
    def of(cls, scoped: ScopedRole) -> "_Post":
        return cls(scoped.role, scoped.site_id, scoped.division_id, scoped.unit_id)


def set_grants(actor: Actor, user: User, roles: Iterable[ScopedRole]) -> None:
    """Afterwards the user holds these roles and no others."""
    grants = {_Post.of(grant): grant for grant in user.grants.all()}
    held = set(grants)
    wanted = {_Post.of(role) for role in roles}
    for post in held - wanted:
        audit.record(actor, f"{post.role}.revoked", user, detail=str(grants[post]))
        grants[post].delete()
    for post in wanted - held:
        grant = user.grants.create(
            role=post.role, site_id=post.site_id, division_id=post.division_id, unit_id=post.unit_id
        )
        audit.record(actor, f"{post.role}.granted", user, detail=str(grant))
    if _lets_an_administrator_read(held, wanted):
        audit.record(actor, ADMINISTRATOR_READS, user)


def _lets_an_administrator_read(held: set[_Post], wanted: set[_Post]) -> bool:
    """This is also true when the administrator's role is given up in the same step."""
    administers = any(post.role == Role.ADMINISTRATOR for post in held | wanted)
    gains_a_reading_role = any(post.role in (Role.MANAGER, Role.OFFICER) for post in wanted - held)
    return administers and gains_a_reading_role
