"""How the installation is doing, for the status page and the metrics."""

from dataclasses import dataclass
from datetime import datetime

from django.db import Error
from django.db.models import Sum

from pse_reporting.accounts.models import Installation, User
from pse_reporting.audit.chain import is_witnessed
from pse_reporting.audit.models import Entry
from pse_reporting.jobs.models import Failure
from pse_reporting.matching.search.index import index_lag
from pse_reporting.notices.mailing import failing_mailboxes
from pse_reporting.operations.backup import MADE
from pse_reporting.scheduler.heartbeat import seconds_since_heartbeat
from pse_reporting.scheduler.registry import work_owed
from pse_reporting.scheduler.sweeping import failing_jobs

_SILENT_SECONDS_THAT_WORRY = 300
_OWED_ROUNDED_TO = 10


@dataclass(frozen=True)
class Status:
    owed: dict[str, int]  # by kind of work, how many items wait
    failing: list[str]  # the jobs whose last try failed
    failed_items: list[Failure]
    worker_silent_seconds: float | None  # None if it has never run
    index_changes_behind: int
    index_age_seconds: float
    mail_failures: int
    mail_problems: list[str]
    last_backup: datetime | None
    audit_seal_holds: bool

    @property
    def worker_is_silent(self) -> bool:
        return (self.worker_silent_seconds or 0) > _SILENT_SECONDS_THAT_WORRY

    @property
    def worker_silent_minutes(self) -> int:
        return round((self.worker_silent_seconds or 0) / 60)

    @property
    def rounded_owed(self) -> dict[str, int]:
        """For the metrics, which are stored with their times: an exact count would date each report."""
        return {job: count - count % _OWED_ROUNDED_TO for job, count in self.owed.items()}


def is_ready() -> bool:
    """Whether the database answers, and has been set up."""
    try:
        return Installation.objects.exists()
    except Error:
        return False


def status() -> Status:
    changes_behind, age_seconds = index_lag()
    return Status(
        owed=work_owed(),
        failing=[name.replace("_", " ") for name in failing_jobs()],
        failed_items=list(Failure.objects.all()),
        worker_silent_seconds=seconds_since_heartbeat(),
        index_changes_behind=changes_behind,
        index_age_seconds=age_seconds,
        mail_failures=failing_mailboxes().aggregate(total=Sum("failures"))["total"] or 0,
        mail_problems=_mail_problems(),
        last_backup=Entry.objects.filter(verb=MADE).order_by("-pk").values_list("at", flat=True).first(),
        audit_seal_holds=is_witnessed(),
    )


def _mail_problems() -> list[str]:
    mailboxes = failing_mailboxes().exclude(last_failure="").select_related("user")
    problems = {
        f"To {_name_unless_a_reporter(mailbox.user)}: {mailbox.last_failure}" for mailbox in mailboxes
    }
    return sorted(problems)


def _name_unless_a_reporter(user: User) -> str:
    """Someone with no role is not named, since mail to them suggests that they have reported."""
    return user.name if user.grants.exists() else "a member of staff"
