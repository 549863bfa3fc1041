"""An answer's figures in words, with no more certainty than they bear."""

from datetime import date

from dateutil.relativedelta import relativedelta

from patterns.control import ChartKind
from patterns.differences import differ_beyond_chance
from patterns.questions import By
from pse_reporting.accounts.models import today
from pse_reporting.events import selection_words
from pse_reporting.events.selection import DatedBy
from pse_reporting.insights.periods import Period
from pse_reporting.insights.questions.figures import Row
from pse_reporting.insights.trends.control_limits import FEWEST_POINTS, Trend
from pse_reporting.insights.trends.layout import written
from pse_reporting.insights.trends.period_rates import Rate

_MOST_NAMED = 3
_DAYS_THAT_MONTHS_DIFFER_BY = 3
_MONTHS_IN = {By.MONTH: 1, By.QUARTER: 3, By.YEAR: 12}
_WITHIN_CHANCE = "Chance alone could well give that difference."
_BEYOND_CHANCE = "Chance alone would rarely give that difference."
_COUNTS_MISLEAD = (
    "A count alone does not say which is safer: large places have more events, and careful ones report more."
)


def on_the_latest(day: date | None, dated_by: DatedBy) -> list[str]:
    if day is None:
        return []
    verb = "was reported" if dated_by == DatedBy.REPORTED else "happened"
    return [f"The latest {verb} {selection_words.days(day, day)}."]


def on_trend(trend: Trend) -> str:
    if trend.kind is None or sum(point.events for point in trend.points) < FEWEST_POINTS:
        return "There is too little here to tell a rise or a fall from chance."
    signalled = [point for point in trend.points if point.signal]
    if not signalled:
        return "There is no sign of a rise or a fall. The ups and downs are those of chance."

    # A t chart goes up when the events become fewer.
    latest = signalled[-1]
    is_more = trend.is_latest_signal_up != (trend.kind == ChartKind.T)
    if trend.is_unusual_now:
        return f"There are signs of a {'rise' if is_more else 'fall'}, most lately in {latest.label}."
    return (
        "There is no sign of a recent rise or fall. "
        f"The last signal was in {latest.label}, of {'more' if is_more else 'fewer'} than usual."
    )


def on_rate(rate: Rate | None, all_events: int) -> list[str]:
    if rate is None:
        return ["There is no rate, because these units have no bed-days for these months."]
    sentences = [f"That is {rate.written} per 1,000 bed-days: {rate.events:,} in {rate.bed_days:,}."]
    if rate.events < all_events:
        sentences.append(
            f"It leaves out the {all_events - rate.events:,} from units or months with no bed-days."
        )
    return sentences


def on_share(part: Row, whole: Row) -> list[str]:
    if not whole.events:
        return ["There is no share, because there are no events to take it of."]
    return [f"That is {written(100 * part.events / whole.events)}%: {part.events:,} of {whole.events:,}."]


def on_periods(this: Row, other: Row, this_period: Period, other_period: Period) -> list[str]:
    sentences = [f"There were {this.events:,} {this.label}, and {other.events:,} {other.label}."]
    if this_period.since <= other_period.until and other_period.since <= this_period.until:
        return [*sentences, "The two periods overlap, so their difference is not tested."]

    days = _days_in(this_period)
    other_days = _days_in(other_period)
    if abs(days - other_days) > _DAYS_THAT_MONTHS_DIFFER_BY:
        sentences.append(
            f"The periods differ in length, which is allowed for: {days:,} against {other_days:,} days."
        )
    is_real = differ_beyond_chance(this.events, days, other.events, other_days)
    if is_real:
        is_higher = this.events / days > other.events / other_days
        sentences.append(
            f"They were {'more' if is_higher else 'less'} frequent {this.label}. {_BEYOND_CHANCE}"
        )
    elif this.events != other.events:
        sentences.append(_WITHIN_CHANCE)
    return sentences


def _days_in(period: Period) -> int:
    return (period.until - period.since).days + 1


def on_breakdown(rows: list[Row], by: By, all_events: int) -> list[str]:
    if not any(row.events for row in rows):
        return []
    if by in (By.UNIT, By.SITE):
        return _on_places(rows, all_events)
    most = _with_count(rows, max(row.events for row in rows))
    if by in _MONTHS_IN:
        fewest = _with_count(rows, min(row.events for row in rows))
        return [f"The most were in {most}, and the fewest in {fewest}.", *_on_the_average(rows, by)]
    sentences = [f"The commonest is {most}."]
    if by not in (By.HARM, By.KIND, By.WEEKDAY):
        sentences.append("An event can be in several rows, or in none.")
    return sentences


def _on_places(rows: list[Row], all_events: int) -> list[str]:
    most = _with_count(rows, max(row.events for row in rows))
    fewest = _with_count(rows, min(row.events for row in rows))
    sentences = _on_rates({row.label: row.rate for row in rows if row.rate})
    if len(rows) > 1:
        sentences.append(
            f"The most were reported from {most}, and the fewest from {fewest}. {_COUNTS_MISLEAD}"
        )
    elsewhere = all_events - sum(row.events for row in rows)
    if elsewhere:
        sentences.append(f"The rows leave out {elsewhere:,} from no unit, or from another.")
    return sentences


def _on_rates(rates: dict[str, Rate]) -> list[str]:
    if len(rates) <= 1:
        return ["Too few of them have bed-days for their rates to be compared."]
    highest = max(rates.values(), key=lambda rate: rate.per_thousand)
    if not highest.events:
        return ["None of the events is from a unit and a month that has bed-days."]
    names = [name for name, rate in rates.items() if rate.per_thousand == highest.per_thousand]
    rest = Rate(
        events=sum(rate.events for rate in rates.values()) - highest.events,
        bed_days=sum(rate.bed_days for rate in rates.values()) - highest.bed_days,
    )
    # Of two, either could have been the higher, and the test allows for that already.
    is_real = differ_beyond_chance(
        highest.events, highest.bed_days, rest.events, rest.bed_days, chosen_from=len(rates) - 1
    )
    return [
        f"The highest rate is that of {_listed(names)}: {highest.written} per 1,000 bed-days, "
        f"against {rest.written} for the rest. {_BEYOND_CHANCE if is_real else _WITHIN_CHANCE}",
        *_on_the_lowest_rate(rates, rest),
    ]


def _on_the_lowest_rate(rates: dict[str, Rate], rest: Rate) -> list[str]:
    lowest = min(rates.values(), key=lambda rate: rate.per_thousand)
    if lowest.per_thousand == rest.per_thousand:
        return []  # It has just been given, as that of the rest.
    names = [name for name, rate in rates.items() if rate.per_thousand == lowest.per_thousand]
    return [f"The lowest rate is that of {_listed(names)}: {lowest.written} per 1,000 bed-days."]


def _on_the_average(rows: list[Row], by: By) -> list[str]:
    whole = [row for row in rows if _is_whole(row, _MONTHS_IN[by])]
    if not whole:
        return []
    average = written(sum(row.events for row in whole) / len(whole))
    sentences = [f"The average is {average} a {by}."]
    parts = [row.label for row in rows if row not in whole]
    if parts:
        sentences.append(f"It leaves out {_listed(parts)}, of which there is only a part.")
    return sentences


def _is_whole(row: Row, months: int) -> bool:
    since = row.selection.since
    until = row.selection.until
    if since is None or until is None:
        return False
    return until < today() and since + relativedelta(months=months, days=-1) == until


def _with_count(rows: list[Row], count: int) -> str:
    labels = [row.label for row in rows if row.events == count]
    return f"{_listed(labels)} ({count:,}{' each' if len(labels) > 1 else ''})"


def _listed(labels: list[str]) -> str:
    if len(labels) > _MOST_NAMED:
        labels = [*labels[: _MOST_NAMED - 1], f"{len(labels) - _MOST_NAMED + 1} others"]
    *others, last = labels
    return f"{', '.join(others)} and {last}" if others else last
