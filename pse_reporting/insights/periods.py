from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from django.core.exceptions import ValidationError
from django.db.models import Min, QuerySet

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event

USUAL_MONTHS = 24


def months_on(day: date, months: int) -> date:
    """The first day of the month that many later."""
    return day.replace(day=1) + relativedelta(months=months)


@dataclass(frozen=True)
class Period:
    since: date
    until: date

    @classmethod
    def of(cls, archive: QuerySet[Event], since: date | None = None, until: date | None = None) -> "Period":
        """Two years by default. Months before the first report, or still to come, are not empty months."""
        until = min(until or date.max, today())
        first = archive.aggregate(first=Min("day"))["first"] or until
        usual = months_on(max(until, first), -USUAL_MONTHS)
        if since and since > until:
            raise ValidationError({"since": "The first day must not be after the last, nor after today."})
        if first > until:  # before the first report
            return cls(max(since or until, until.replace(year=max(until.year - 2, 1), day=1)), until)
        return cls(max(since or usual, first.replace(day=1)), until)

    def months(self) -> list["Period"]:
        count = (self.until.year - self.since.year) * 12 + self.until.month - self.since.month + 1
        starts = [months_on(self.since, n) for n in range(count + 1)]
        return [
            Period(max(starts[n], self.since), min(starts[n + 1] - timedelta(days=1), self.until))
            for n in range(count)
        ]

    @property
    def month(self) -> date:
        return self.since.replace(day=1)

    @property
    def share_of_month(self) -> float:
        return ((self.until - self.since).days + 1) / (months_on(self.since, 1) - self.month).days

    def is_whole_month(self, now: date) -> bool:
        return self.since.day == 1 and (self.until + timedelta(days=1)).day == 1 and self.until < now

    def within(self, events: QuerySet[Event]) -> QuerySet[Event]:
        return events.filter(day__range=(self.since, self.until))

    def as_filter(self) -> dict[str, str]:
        return {"since": str(self.since), "until": str(self.until)}
