"""How many items wait for each job that Status reports on."""

from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.exchange.models import Upload
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import done
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.matching.text.jobs import outdated_readings
from pse_reporting.notices.models import Notice
from pse_reporting.privacy.purging import PURGING


def routing() -> int:
    return _changes_behind("routing")


def reading() -> int:
    return _changes_behind("readings") + outdated_readings().count()


def neighbours() -> int:
    return _changes_behind("neighbours")


def votes() -> int:
    return counters.value(VOTES) - done("weights")


def imports() -> int:
    return Upload.objects.filter(state__in=Upload.OWED).count()


def erasures_to_purge() -> int:
    return erasures(done(PURGING)).count()


def mail() -> int:
    return Notice.objects.filter(mail_owed=True).count()


def _changes_behind(job: str) -> int:
    return counters.value(CHANGES) - done(job)
