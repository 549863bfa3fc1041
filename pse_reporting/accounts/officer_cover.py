"""Every site needs a safety officer, or its serious events reach nobody."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from pse_reporting.accounts.models import Grant, Role, Site
from pse_reporting.audit.editing import confirm


def has_an_officer() -> bool:
    return _officers_grants().exists()


def sites_without_an_officer() -> list[Site]:
    """A site is also covered if each of its units is in a division that has an officer."""
    places: set[tuple[int | None, int | None]] = set(_officers_grants().values_list("site", "division"))
    if (None, None) in places:  # An officer with no site or division covers them all.
        return []
    division_ids = {division_id for _, division_id in places if division_id}
    sites = Site.objects.exclude(pk__in=[site_id for site_id, _ in places if site_id])
    uncovered = []
    for site in sites.prefetch_related("units"):
        units = site.units.all()
        if not units or any(unit.division_id not in division_ids for unit in units):
            uncovered.append(site)
    return uncovered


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
        "Until you appoint one, no officer will be told of even the worst harm."
    )


def _officers_grants() -> QuerySet[Grant]:
    return Grant.objects.filter(role=Role.OFFICER, user__is_active=True)
