"""The span of days that a chart or a briefing covers, and its months."""

from dataclasses import dataclass
from datetime import MINYEAR, date, timedelta

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event
from pse_reporting.events.selection import DatedBy

_USUAL_YEARS = 2
_MONTHS_A_YEAR = 12


def months_on(day: date, months: int) -> date:
    """The first day of the month that is so many months later."""
    years, month = divmod(day.month - 1 + months, _MONTHS_A_YEAR)
    return date(day.year + years, month + 1, 1)


def end_of_month(day: date) -> date:
    return months_on(day, 1) - timedelta(days=1)


def usual_start(until: date | None) -> date:
    """Where a chart begins if it is given no first day."""
    last_day = min(until or date.max, today())
    return months_on(last_day, -_USUAL_YEARS * _MONTHS_A_YEAR)


@dataclass(frozen=True)
class Period:
    """Both of its days belong to it."""

    since: date
    until: date
    dated_by: DatedBy = DatedBy.HAPPENED

    @classmethod
    def of(
        cls,
        archive: QuerySet[Event],
        since: date | None = None,
        until: date | None = None,
        dated_by: DatedBy = DatedBy.HAPPENED,
    ) -> "Period":
        """The days that were asked for, or else the last two years.

        Months before the first report and months still to come are left out, or they would look empty.
        """
        return cls.not_before(dated_by.first_day(archive), since, until, dated_by)

    @classmethod
    def not_before(
        cls,
        first_report: date | None,
        since: date | None = None,
        until: date | None = None,
        dated_by: DatedBy = DatedBy.HAPPENED,
    ) -> "Period":
        """As `of`, for a caller that knows the day of the first report."""
        until = min(until or date.max, today())
        if since and since > until:
            raise ValidationError({"since": "The first day must not be after the last, nor after today."})

        first_report = first_report or until
        if until < first_report:
            earliest = until.replace(year=max(until.year - _USUAL_YEARS, MINYEAR), day=1)
            return cls(max(since or until, earliest), until, dated_by)

        since = since or usual_start(until)
        return cls(max(since, first_report.replace(day=1)), until, dated_by)

    def months(self) -> list["Period"]:
        """The first and the last may be only part of a month."""
        months = []
        first_day = self.since
        while first_day.replace(day=1) <= self.until:
            months.append(Period(first_day, min(end_of_month(first_day), self.until), self.dated_by))
            first_day = months_on(first_day, 1)
        return months

    @property
    def month(self) -> date:
        """The first day of the month in which it begins."""
        return self.since.replace(day=1)

    @property
    def share_of_month(self) -> float:
        days = (self.until - self.since).days + 1
        return days / end_of_month(self.since).day

    def is_whole_month(self, now: date) -> bool:
        """Whether it runs from a month's first day to its last, and is over."""
        return self.since.day == 1 and self.until == end_of_month(self.until) and self.until < now

    def within(self, events: QuerySet[Event]) -> QuerySet[Event]:
        return events.alias(day_in_period=self.dated_by.day).filter(
            day_in_period__range=(self.since, self.until)
        )

    def as_filter(self) -> dict[str, str]:
        return {"since": str(self.since), "until": str(self.until)}
