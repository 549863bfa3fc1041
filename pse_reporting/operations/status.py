"""How the installation is doing, for the status page and the metrics."""

import time
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Sum

from pse_reporting.audit.chain import is_witnessed
from pse_reporting.audit.models import Entry
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.exchange.models import Upload
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import done
from pse_reporting.jobs.models import Failure, Job
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.matching.models import Reading
from pse_reporting.matching.search.index import index_lag
from pse_reporting.matching.text.loaded_models import stored_suggester
from pse_reporting.notices.mailing import failing_mailboxes
from pse_reporting.notices.models import Notice
from pse_reporting.operations.backup import MADE
from pse_reporting.privacy.purging import PURGING
from pse_reporting.scheduler.tasks import FAILING, HEARTBEAT


@dataclass(frozen=True)
class Status:
    owed: dict[str, int]
    failing: list[str]
    failed_items: list[Failure]
    worker_silent_seconds: float | None
    index_changes_behind: int
    index_age_seconds: float
    mail_failures: int
    mail_problems: list[str]
    last_backup: datetime | None
    audit_seal_holds: bool


def status() -> Status:
    changes, stored, heartbeat = counters.value(CHANGES), stored_suggester(), done(HEARTBEAT)
    owed = {
        "routing": changes - done("routing"),
        "reading": Reading.objects.filter(edition__lt=stored.edition if stored else 1).count()
        + changes
        - done("readings"),
        "neighbours": changes - done("neighbours"),
        "votes": counters.value(VOTES) - done("weights"),
        "imports": Upload.objects.filter(state__in=Upload.OWED).count(),
        "erasures": erasures(done(PURGING)).count(),
        "mail": Notice.objects.filter(mail_owed=True).count(),
    }
    return Status(
        {job: max(count, 0) for job, count in owed.items()},
        [
            job.name.removeprefix(FAILING).replace("_", " ")
            for job in Job.objects.filter(name__startswith=FAILING)
        ],
        list(Failure.objects.all()),
        time.time() - heartbeat if heartbeat else None,
        *index_lag(),
        failing_mailboxes().aggregate(n=Sum("failures"))["n"] or 0,
        _mail_problems(),
        Entry.objects.filter(verb=MADE).order_by("-pk").values_list("at", flat=True).first(),
        is_witnessed(),
    )


def _mail_problems() -> list[str]:
    """Someone with no role is not named, since mail to them suggests that they have reported."""
    problems = set()
    for mailbox in failing_mailboxes().exclude(last_failure="").select_related("user"):
        person = mailbox.user.name if mailbox.user.grants.exists() else "a member of staff"
        problems.add(f"To {person}: {mailbox.last_failure}")
    return sorted(problems)
