"""What every step of a manager or an officer on an event begins with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied

from pse_reporting.accounts.models import User
from pse_reporting.audit.editing import EditConflictError
from pse_reporting.events.linking import make_restrictions_last
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.triage.life_cycle import changing


@contextmanager
def handling(
    user: User,
    event: Event,
    version: int | None = None,
    *,
    as_officer: bool = False,
    for_specialists_too: bool = False,
    confirmed: bool = False,
) -> Iterator[Scope]:
    """`version` is the one that the person saw, or None for a step that overwrites nothing."""
    with changing(event, by=user, confirmed=confirmed):
        scope = scope_of(user)
        is_allowed = scope.oversees(event) if as_officer else scope.sees(event)
        if not is_allowed:
            raise PermissionDenied
        if not for_specialists_too and only_advises(user, scope, event):
            raise PermissionDenied
        if version is not None and version != event.version:
            raise EditConflictError
        make_restrictions_last(event)
        yield scope


def only_advises(user: User, scope: Scope, event: Event) -> bool:
    """A specialist adds to an event, and so does a manager of the unit where it arose.

    The ward that found it and the officers decide on it, unless they assign it.
    """
    is_onlooker = scope.sees_only_as_specialist(event) or scope.sees_only_where_it_arose(event)
    return is_onlooker and event.assignee_id != user.pk
