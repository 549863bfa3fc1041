"""The days that a question is about, from all its phrases of dates taken together."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from narrative.sentences import Span
from patterns.date_phrases import DatePhrase, find_date_phrases

_ONE_DAY = timedelta(days=1)
_LISTING = re.compile(r"\s*(?:,|(?:,\s*)?(?:and|or|&))\s*", re.IGNORECASE)
_LENGTH_BY_NAME = {
    "this week": relativedelta(weeks=1),
    "this month": relativedelta(months=1),
    "this quarter": relativedelta(months=3),
    "this year": relativedelta(years=1),
}

Days = tuple[date | None, date | None]


@dataclass
class AskedDays:
    days: Days = (None, None)
    other_days: Days | None = None  # Those that it is set against.
    spans: list[Span] = field(default_factory=list)  # The words that were used, with those that join them.
    not_understood: list[Span] = field(default_factory=list)


def asked_days(phrases: list[DatePhrase], text: str, today: date, *, is_comparing: bool) -> AskedDays:
    asked = AskedDays(spans=[phrase.span for phrase in phrases])
    asked.not_understood = [phrase.span for phrase in phrases if not _has_days(_days_of(phrase), today)]
    if not phrases or asked.not_understood:
        return asked

    gaps = [(one.span[1], following.span[0]) for one, following in pairwise(phrases)]
    listing_gaps = [gap for gap in gaps if _LISTING.fullmatch(text, *gap)]
    asked.spans += listing_gaps
    all_days = [_days_of(phrase) for phrase in phrases]
    is_a_pair = len(gaps) == 1
    shared = _shared(all_days)
    is_a_list = bool(gaps) and listing_gaps == gaps
    is_each_closed = all(since and until for since, until in all_days)
    joined = _joined(all_days) if is_a_list else None

    if is_a_pair and is_comparing:
        asked.days, asked.other_days = all_days
    elif joined:
        asked.days = joined
    elif _has_days(shared, today) and not (is_a_list and is_each_closed):
        asked.days = shared
    elif is_a_pair and is_a_list:
        asked.days, asked.other_days = all_days
    else:
        asked.days = all_days[0]
        asked.not_understood = [phrase.span for phrase in phrases[1:]]
    return asked


def present_like(days: Days, today: date) -> Days | None:
    """This year for a past year, as in "more than last year", and likewise for a quarter, month or week."""
    since, until = days
    if since is None or until is None or until >= today:
        return None
    for name, length in _LENGTH_BY_NAME.items():
        if since + length == until + _ONE_DAY:
            return _days_of(find_date_phrases(name, today)[0])
    return None


def _days_of(phrase: DatePhrase) -> Days:
    return phrase.since, phrase.until


def _has_days(days: Days, today: date) -> bool:
    """Whether any of them have come."""
    since, until = days
    return since is None or since <= min(until or today, today)


def _shared(all_days: list[Days]) -> Days:
    """As in "since March but before June"."""
    starts = [since for since, _ in all_days if since]
    ends = [until for _, until in all_days if until]
    return max(starts, default=None), min(ends, default=None)


def _joined(all_days: list[Days]) -> Days | None:
    """As in "March, April and May". Returns None unless each begins the day after another ends."""
    closed = sorted((since, until) for since, until in all_days if since and until)
    if len(closed) < len(all_days):
        return None
    for (_, until), (since, _) in pairwise(closed):
        if since != until + _ONE_DAY:
            return None
    return closed[0][0], closed[-1][1]
