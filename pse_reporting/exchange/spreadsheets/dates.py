"""Parsing dates and times as people write them, without guessing which is the day and which the month."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from functools import partial

from dateutil import parser

from pse_reporting.exchange.spreadsheets.zones import (
    UnknownZoneError,
    ends_in_a_span,
    with_plain_offset,
    zone_named,
)

LONGEST_DATE = 100

_LAST_MONTH = 12
_LAST_DAY = 31
_LAST_HOUR = 23
_CENTURY = 100
_SECONDS_A_DAY = 86_400
# A two-digit year that lies further ahead than this belongs to the last century.
_YEARS_AHEAD = 10

_NUMERIC_DATE = re.compile(
    r"(?P<first>\d{1,2}) ?(?P<separator>[/.\- ]) ?(?P<second>\d{1,2}) ?(?P=separator) ?"
    r"(?P<third>\d{4}|\d{2})(?!\d)"
)
_WEEKDAY_OR_TIME_FIRST = re.compile(
    r"^((?:[a-z]+\.?,? +)?(?:\d{1,2}:[\d:]+ *(?:[ap]\.?m\.?)?,? +)?)(\d\d?[/.\-]\d.*)", re.IGNORECASE
)
_DATE_WITHOUT_SEPARATORS = re.compile(r"^(\d\d)(\d\d)((?:19|20)?\d\d)$")
_DOTTED_TIME_AFTER_DATE = re.compile(r"(?<=\d )(\d\d?)\.(\d\d)$")
_YEAR_AND_MONTH = re.compile(r"(?P<year>(?:19|20)(?P<short_year>\d\d))(?P<month>0[1-9]|1[0-2])")
_YEAR_THEN_NO_MONTH = re.compile(r"\d{4}\D(1[3-9]|[2-9]\d)\D")
_TIME_WITHOUT_COLON = re.compile(r"^(\d{1,2})[.h]?(\d{2})\b(?!:)")
_TIME_AS_A_NUMBER = re.compile(r"(?P<digits>\d{1,4})(?:\.0)?")
_FRACTION_OF_A_DAY = re.compile(r"0[.,]\d{3,}")
_SIGN_OF_A_TIME = re.compile(r":|[ap]\.?m", re.IGNORECASE)
_SPREADSHEET_DAY = re.compile(r"\d{5}([.,]\d+)?")
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
# They differ in year, month and day, so parsing with both shows which parts a text leaves out.
_DEFAULT = datetime.fromisoformat("2000-01-01")
_SECOND_DEFAULT = datetime.fromisoformat("2004-03-03")


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


@dataclass(frozen=True)
class Moment:
    day: date
    clock: time | None = None
    approximate: bool = False


def order_of(column: Iterable[str], latest: date) -> DateOrder | None:
    """The order that the column's unambiguous dates agree on."""
    orders = set()
    for text in column:
        numeric = _NUMERIC_DATE.match(_tidied(text))
        if not numeric or _could_be_year_first(numeric, latest):
            continue
        first = int(numeric["first"])
        second = int(numeric["second"])
        if first > _LAST_MONTH >= second:
            orders.add(DateOrder.DAY_FIRST)
        elif second > _LAST_MONTH >= first:
            orders.add(DateOrder.MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else None


def parse_moment(text: str, order: DateOrder | None, zone: tzinfo, latest: date) -> Moment:
    """A date, with its time if it has one. Raises ValueError with a message that says how to write it."""
    if ends_in_a_span(text[:LONGEST_DATE]):
        raise ValueError(
            f"“{text[:LONGEST_DATE]}” is not a date with one time. Write it as 2025-04-03 14:30."
        )
    text = _tidied(text)
    if _SPREADSHEET_DAY.fullmatch(text):
        return _from_spreadsheet_day(text)
    year_and_month = _YEAR_AND_MONTH.fullmatch(text)
    if year_and_month:
        return _from_year_and_month(year_and_month, order)

    numeric = _NUMERIC_DATE.match(text)
    if not numeric:
        return _parse(text, zone, latest, day_first=False)
    if order == DateOrder.YEAR_FIRST and len(numeric["third"]) == len("YY"):
        return _parse(_with_full_year_first(numeric), zone, latest, day_first=False)
    if order in (None, DateOrder.YEAR_FIRST):
        order = _order_by_itself(numeric, latest)
    else:
        _require_order(numeric, order)
    return _parse(text, zone, latest, day_first=order == DateOrder.DAY_FIRST)


def has_times_as_numbers(column: Iterable[str]) -> bool:
    """Whether it has a time such as 257 for 02:57, which shows that its 7 is 00:07 and not seven o'clock."""
    for text in column:
        number = _TIME_AS_A_NUMBER.fullmatch(text)
        if number and int(number["digits"]) > _LAST_HOUR + 1 and not text.startswith("0"):
            return True
    return False


def parse_clock(text: str, *, among_numbers: bool = False) -> time | None:
    """A time of day. Raises ValueError with a message that says how to write it.

    `among_numbers` says that its column `has_times_as_numbers`.
    """
    if text.lower() in ("unknown", "not known"):
        return None
    if _FRACTION_OF_A_DAY.fullmatch(text):
        return _from_spreadsheet_day(text).clock or time()
    number = _TIME_AS_A_NUMBER.fullmatch(text)
    if number:
        return _from_number(number["digits"], among_numbers=among_numbers)
    text = _TIME_WITHOUT_COLON.sub(r"\1:\2", text[:LONGEST_DATE])
    not_a_time = ValueError(f"“{text}” is not a time. Write it as 14:30.")
    if not _SIGN_OF_A_TIME.search(text):
        raise not_a_time
    try:
        return parser.parse(with_plain_offset(text), ignoretz=True).time()
    except (ValueError, OverflowError):
        raise not_a_time from None


def _from_number(digits: str, *, among_numbers: bool) -> time:
    """A spreadsheet takes 0045 for a number, and drops its zeros."""
    could_be_an_hour = len(digits) <= len("HH") and 1 <= int(digits) <= _LAST_HOUR + 1
    if could_be_an_hour and not among_numbers:
        raise ValueError(f"“{digits}” is not a time: it could be hours or minutes. Write it as 14:30.")
    padded = digits.zfill(len("HHMM"))
    try:
        return time(int(padded[:2]), int(padded[2:]))
    except ValueError:
        raise ValueError(f"“{digits}” is not a time. Write it as 14:30.") from None


def _tidied(text: str) -> str:
    """The text with its date first, separators in that date, and a colon in its time."""
    text = unicodedata.normalize("NFKC", text[:LONGEST_DATE])
    text = _WEEKDAY_OR_TIME_FIRST.sub(r"\2 \1", text).strip()
    if not _YEAR_AND_MONTH.fullmatch(text):
        text = _DATE_WITHOUT_SEPARATORS.sub(r"\1-\2-\3", text)
    return with_plain_offset(_DOTTED_TIME_AFTER_DATE.sub(r"\1:\2", text))


def _from_spreadsheet_day(text: str) -> Moment:
    days = float(text.replace(",", "."))
    since_epoch = timedelta(seconds=round(days * _SECONDS_A_DAY))
    return _as_moment(_SPREADSHEET_EPOCH + since_epoch, approximate=False)


def _from_year_and_month(found: re.Match[str], order: DateOrder | None) -> Moment:
    # In a column of whole dates, 201103 could be 20 November 2003.
    if order and int(found["short_year"]) <= _LAST_MONTH:
        raise ValueError(f"“{found[0]}” could be a year and month, or a whole date. Write it as YYYY-MM-DD.")
    first_day = date(int(found["year"]), int(found["month"]), 1)
    return Moment(first_day, approximate=True)


def _with_full_year_first(numeric: re.Match[str]) -> str:
    rest = numeric.string[numeric.end() :]
    return f"20{int(numeric['first']):02}-{numeric['second']}-{numeric['third']}{rest}"


def _could_be_year_first(numeric: re.Match[str], latest: date) -> bool:
    """As 24-03-15 could."""
    return (
        numeric["separator"] == "-"
        and int(numeric["first"]) <= latest.year % _CENTURY
        and int(numeric["second"]) <= _LAST_MONTH
        and int(numeric["third"]) <= _LAST_DAY
    )


def _order_by_itself(numeric: re.Match[str], latest: date) -> DateOrder | None:
    """For a date whose column settles nothing. It is None where the numbers allow only one date."""
    advice = "Write it as YYYY-MM-DD, or give the date order."
    if _could_be_year_first(numeric, latest):
        raise ValueError(f"“{numeric.string}” could start or end with its year. {advice}")
    if numeric["separator"] == ".":
        return DateOrder.DAY_FIRST  # Nobody puts the month first with dots.
    first = int(numeric["first"])
    second = int(numeric["second"])
    if first != second and max(first, second) <= _LAST_MONTH:
        raise ValueError(f"“{numeric.string}” could be day/month or month/day. {advice}")
    return None


def _require_order(numeric: re.Match[str], order: DateOrder | None) -> None:
    """The parser would swap the day and the month of a date that does not fit the order."""
    day_first = order == DateOrder.DAY_FIRST
    month = int(numeric["second"] if day_first else numeric["first"])
    if month > _LAST_MONTH:
        first = "day" if day_first else "month"
        raise ValueError(
            f"“{numeric.string}” is not a date with the {first} first, as this file's are taken to be. "
            "Correct it, or give another date order."
        )


def _parse(text: str, zone: tzinfo, latest: date, *, day_first: bool) -> Moment:
    text = text[:LONGEST_DATE]
    not_a_date = f"“{text}” is not a date. Write it as YYYY-MM-DD."
    # The parser would swap the day and the month of 2024-13-01.
    if _YEAR_THEN_NO_MONTH.match(text):
        raise ValueError(not_a_date)
    zones = partial(zone_named, zone, latest.year)
    try:
        parsed = parser.parse(text, dayfirst=day_first, default=_DEFAULT, tzinfos=zones)
        parsed_again = parser.parse(text, dayfirst=day_first, default=_SECOND_DEFAULT, tzinfos=zones)
        local = parsed.astimezone(zone) if parsed.tzinfo else parsed
        if local.year > latest.year + _YEARS_AHEAD and str(local.year) not in text:
            local = local.replace(year=local.year - _CENTURY)
    except UnknownZoneError as name:
        raise ValueError(f"The time zone “{name}” is not known. Write its offset, such as +01:00.") from None
    except (ValueError, OverflowError):
        raise ValueError(not_a_date) from None
    has_year = parsed.year == parsed_again.year
    if not has_year:
        raise ValueError(not_a_date)
    return _as_moment(local, approximate=parsed != parsed_again)


def _as_moment(parsed: datetime, *, approximate: bool) -> Moment:
    # Spreadsheets add midnight to a date that had no time.
    is_midnight = parsed.time() == time()
    return Moment(parsed.date(), None if is_midnight else parsed.time(), approximate)
