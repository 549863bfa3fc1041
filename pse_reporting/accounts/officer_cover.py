"""Every site needs a safety officer, or its serious events reach nobody."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from pse_reporting.accounts.models import Grant, Role, Site
from pse_reporting.audit.editing import confirm


def has_an_officer() -> bool:
    return _officers_grants().exists()


def sites_without_an_officer() -> list[Site]:
    covered = set(_officers_grants().values_list("site", flat=True))
    if None in covered:  # An officer with no site covers them all.
        return []
    return list(Site.objects.exclude(pk__in=covered))


@contextmanager
def asking_before_the_last_officer_goes(*, confirmed: bool) -> Iterator[None]:
    """Use it in a transaction, which the warning rolls back."""
    had_an_officer = has_an_officer()
    already_without = sites_without_an_officer()
    yield
    left_without = [site.name for site in sites_without_an_officer() if site not in already_without]
    if had_an_officer and not has_an_officer():
        confirm(_warning("at all"), confirmed=confirmed)
    elif left_without:
        confirm(_warning(f"for {', '.join(left_without)}"), confirmed=confirmed)


def _warning(where: str) -> str:
    return (
        f"This leaves no safety officer {where}. "
        "Until you appoint one, no officer will be told of a death or severe harm."
    )


def _officers_grants() -> QuerySet[Grant]:
    return Grant.objects.filter(role=Role.OFFICER, user__is_active=True)
