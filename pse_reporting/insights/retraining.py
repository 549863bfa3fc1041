"""When the worker learns from the archive again, and from how much of it."""

from pse_reporting.accounts.models import today
from pse_reporting.events.changes import CHANGES
from pse_reporting.events.models import Change
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import TAXONOMY

NEWEST_EVENTS_TRAINED_ON = 50_000


def retraining_count(*other_counters: str) -> int:
    """A number that rises whenever a model is due to be trained again.

    That is each day, after an import or an erasure, each time the archive doubles (which a young one does
    often), and when the taxonomy or one of the other counters changes.
    """
    days = today().toordinal()
    imports = Change.objects.filter(batch__isnull=False).count()
    erasures = Change.objects.filter(erases=True).count()
    doublings = counters.value(CHANGES).bit_length()
    edits = sum(counters.value(name) for name in (TAXONOMY, *other_counters))
    return days + imports + erasures + doublings + edits
