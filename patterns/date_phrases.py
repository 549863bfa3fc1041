"""English phrases that name a span of days, such as "since March" and "in the last 3 months"."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from narrative.sentences import Span

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_SHORT_MONTHS = [name[:3] for name in _MONTHS]
_NUMBER_BY_WORD = {
    "a": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "eleven": 11,
    "twelve": 12,
}
_ONE_DAY = timedelta(days=1)
_LENGTH_OF_UNIT = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}

_ANY_MONTH = "|".join([*_MONTHS, *_SHORT_MONTHS])
_ANY_NUMBER_WORD = "|".join(_NUMBER_BY_WORD)

# Such as "since 15 March" or "in 2024".
_CALENDAR_DATE = (
    r"(?P<preposition>since|from|after|before|until|to|between|and|in|during) "
    r"(?:(?P<day>[12]?\d|3[01])(?:st|nd|rd|th)? )?"
    rf"(?:(?P<month>{_ANY_MONTH})\b ?)?"
    r"(?P<year>(?:19|20)\d\d\b)?"
    r"(?(month)|(?(year)|(?!)))"  # This fails unless there was a month or a year.
)
_NAMED_DAY = r"(?P<named_day>today|yesterday)\b"
# Such as "last year" or "the past 3 months".
_RECENT_TIME = (
    r"(?P<the>the )?"
    r"(?P<which>last|past|this) "
    rf"(?:(?P<count>\d{{1,3}}|{_ANY_NUMBER_WORD}) )?"
    r"(?P<unit>day|week|month|quarter|year)s?\b"
)
_DATE_PHRASE = re.compile(rf"\b(?:{_CALENDAR_DATE}|{_NAMED_DAY}|{_RECENT_TIME})", re.IGNORECASE)


@dataclass(frozen=True)
class DatePhrase:
    """The days that some words mean.

    Attributes:
        span: Where the words are in their text.
        since: The first day, or None if they give only an end.
        until: The last day, or None if they give only a start.
    """

    span: Span
    since: date | None
    until: date | None


def find_date_phrases(text: str, today: date) -> list[DatePhrase]:
    """Find the phrases that name days.

    Args:
        text: Any English text.
        today: The day from which "yesterday", "last year" and a month with no year are counted.

    Returns:
        The phrases, in order. "Between March and June" is two, a start and an end.
    """
    phrases = []
    for match in _DATE_PHRASE.finditer(text):
        words = {name: word.lower() for name, word in match.groupdict(default="").items()}
        since, until = _days_meant(words, today)
        phrases.append(DatePhrase(match.span(), since, until))
    return phrases


def _days_meant(words: dict[str, str], today: date) -> tuple[date | None, date | None]:
    if words["named_day"]:
        day = today - _ONE_DAY if words["named_day"] == "yesterday" else today
        return day, day
    if words["unit"]:
        return _recent_days(words, today)

    first, last = _calendar_days(words, today)
    match words["preposition"]:
        case "since" | "from" | "between":
            return first, None
        case "until" | "to" | "and":
            return None, last
        case "after":
            return last + _ONE_DAY, None
        case "before":
            return None, first - _ONE_DAY
        case _:
            return first, last


def _calendar_days(words: dict[str, str], today: date) -> tuple[date, date]:
    """The first and last day of the year, month or day. A month with no year is the latest to have begun."""
    if not words["month"]:
        year = int(words["year"])
        return date(year, 1, 1), date(year, 12, 31)

    month = _SHORT_MONTHS.index(words["month"][:3]) + 1
    latest_year = today.year if month <= today.month else today.year - 1
    first = date(int(words["year"] or latest_year), month, 1)
    if words["day"]:
        # A day beyond the end of the month becomes its last.
        day = first + relativedelta(day=int(words["day"]))
        return day, day
    return first, first + relativedelta(months=1) - _ONE_DAY


def _recent_days(words: dict[str, str], today: date) -> tuple[date, date]:
    """The calendar's year is meant by "last year", and the twelve months up to today by "the last year"."""
    length = _LENGTH_OF_UNIT[words["unit"]]
    ends_today = words["count"] or words["the"] or words["which"] == "past"
    if ends_today:
        return today - length * _as_number(words["count"] or "one") + _ONE_DAY, today

    start = _start_of_this(words["unit"], today)
    if words["which"] == "this":
        return start, today
    return start - length, start - _ONE_DAY


def _as_number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBER_BY_WORD[word]


def _start_of_this(unit: str, today: date) -> date:
    match unit:
        case "week":
            return today - timedelta(days=today.weekday())
        case "month":
            return today.replace(day=1)
        case "quarter":
            months_into_quarter = (today.month - 1) % 3
            return today.replace(month=today.month - months_into_quarter, day=1)
        case "year":
            return today.replace(month=1, day=1)
        case _:
            return today
