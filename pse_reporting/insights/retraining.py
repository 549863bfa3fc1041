"""When the worker learns from the archive again."""

from pse_reporting.accounts.models import today
from pse_reporting.events.changes import CHANGES
from pse_reporting.events.models import Change
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import TAXONOMY

MOST_EVENTS = 50_000  # the newest


def archive_state(*more: str) -> int:
    """Each day, after an import or an erasure, and while the archive is young at each doubling."""
    large = Change.objects.filter(batch__isnull=False).count() + Change.objects.filter(erases=True).count()
    return (
        today().toordinal()
        + large
        + counters.value(CHANGES).bit_length()
        + sum(map(counters.value, (TAXONOMY, *more)))
    )
