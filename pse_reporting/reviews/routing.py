"""Whose inbox an event belongs in."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from pse_reporting.accounts.models import Grant, Role, User
from pse_reporting.events.models import SERIOUS_HARMS, Event, Status
from pse_reporting.events.visibility import scope_of, visible_to


def officers_of(event: Event) -> list[User]:
    grants = Grant.objects.filter(role=Role.OFFICER)
    return _holders(grants.filter(Q(site=None) | Q(site=event.unit.site_id)) if event.unit else grants, event)


def managers_of(event: Event) -> list[User]:
    return (
        _holders(Grant.objects.filter(unit=event.unit_id), event)
        if event.unit_id and not event.officers_only
        else []
    )


def _holders(grants: QuerySet[Grant], event: Event) -> list[User]:
    return list(
        User.objects.filter(pk__in=grants.values("user"), is_active=True).exclude(excluded_from=event)
    )


def readers_of(event: Event) -> list[User]:
    return list(dict.fromkeys([*managers_of(event), *officers_of(event)]))


def handlers_of(event: Event) -> list[User]:
    if event.assignee and event.assignee in readers_of(event):
        return [event.assignee]
    managers = managers_of(event)
    return managers if managers and event.harm not in SERIOUS_HARMS else [*managers, *officers_of(event)]


def open_events(user: User) -> QuerySet[Event]:
    """The worst first, and among equals the oldest."""
    return visible_to(user).filter(status__in=Status.open()).order_by("-priority", "filed_on", "pk")


def inbox_of(user: User) -> QuerySet[Event]:
    """What is the user's to handle. An officer also gets whatever is serious, or has nobody else."""
    scope = scope_of(user)
    able = Grant.objects.filter(user__is_active=True).exclude(user__excluded_from=OuterRef(OuterRef("pk")))
    managers = able.filter(unit=OuterRef("unit"))
    officers = able.filter(Q(site=None) | Q(site=OuterRef("unit__site")), role=Role.OFFICER)
    assignee_can = Exists(officers.filter(user=OuterRef("assignee"))) | (
        Exists(managers.filter(user=OuterRef("assignee"))) & Q(officers_only=False)
    )
    mine = Q(assignee=user) | (~assignee_can & Q(unit__in=scope.managed))
    if scope.everything or scope.overseen:
        overseen = (
            Q(pk__isnull=False) if scope.everything else Q(unit=None) | Q(unit__in=scope.overseen - {None})
        )
        unhandled = ~assignee_can & (~Exists(managers) | Q(officers_only=True))
        mine |= overseen & (unhandled | Q(harm__in=SERIOUS_HARMS))
    return open_events(user).filter(mine)
