"""Dates as people write them. Where day and month could be either way round, nothing is guessed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from enum import StrEnum

from dateutil import parser

_NUMERIC = re.compile(r"(\d{1,2}) ?([/.\- ]) ?(\d{1,2}) ?\2 ?(\d{4}|\d{2})(?!\d)")
_WEEKDAY_OR_TIME = re.compile(
    r"^((?:[a-z]+\.?,? +)?(?:\d{1,2}:[\d:]+ *(?:[ap]\.?m\.?)?,? +)?)(\d\d?[/.\-]\d.*)", re.I
)
_YEAR_AND_MONTH = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])")
_SPREADSHEET_DAY = re.compile(r"\d{5}([.,]\d+)?")
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_DEFAULTS = datetime.fromisoformat("2000-01-01"), datetime.fromisoformat("2004-03-03")


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


@dataclass(frozen=True)
class Moment:
    day: date
    clock: time | None = None
    approximate: bool = False


def _tidy(text: str) -> str:
    """The date first, with separators, and a colon in its time."""
    text = _WEEKDAY_OR_TIME.sub(r"\2 \1", unicodedata.normalize("NFKC", text[:100])).strip()
    if not _YEAR_AND_MONTH.fullmatch(text):
        text = re.sub(r"^(\d\d)(\d\d)((?:19|20)?\d\d)$", r"\1-\2-\3", text)
    return re.sub(r"(?<=\d )(\d\d?)\.(\d\d)$", r"\1:\2", text)


def _could_be_year_first(found: re.Match[str], latest: date) -> bool:
    """As 24-03-15 could."""
    return (
        found[2] == "-" and int(found[1]) <= latest.year % 100 and int(found[3]) <= 12 and int(found[4]) <= 31
    )


def order_of(column: Iterable[str], latest: date) -> DateOrder | None:
    """The order that the column's unambiguous dates agree on."""
    seen = set()
    for text in column:
        if (found := _NUMERIC.match(_tidy(text))) and not _could_be_year_first(found, latest):
            if int(found[1]) > 12 >= int(found[3]):
                seen.add(DateOrder.DAY_FIRST)
            elif int(found[3]) > 12 >= int(found[1]):
                seen.add(DateOrder.MONTH_FIRST)
    return seen.pop() if len(seen) == 1 else None


def read_moment(text: str, order: DateOrder | None, zone: tzinfo, latest: date) -> Moment:
    text = _tidy(text)
    if _SPREADSHEET_DAY.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return _moment(_SPREADSHEET_EPOCH + timedelta(seconds=seconds))
    if month := _YEAR_AND_MONTH.fullmatch(text):
        if order and int(text[2:4]) <= 12:
            raise ValueError(f"“{text}” could be a year and month, or a whole date. Write it as YYYY-MM-DD.")
        return Moment(date(int(month[1]), int(month[2]), 1), approximate=True)
    numeric = _NUMERIC.match(text)
    if numeric and order == DateOrder.YEAR_FIRST and len(numeric[4]) == 2:
        text, numeric = f"20{int(numeric[1]):02}-{numeric[3]}-{numeric[4]}{text[numeric.end() :]}", None
    if numeric and order in (None, DateOrder.YEAR_FIRST):
        if _could_be_year_first(numeric, latest):
            raise ValueError(
                f"“{text}” could start or end with its year. Write it as YYYY-MM-DD, or give the date order."
            )
        first, second = int(numeric[1]), int(numeric[3])
        if numeric[2] == ".":  # nobody puts the month first with dots
            order = DateOrder.DAY_FIRST
        elif first != second and max(first, second) <= 12:
            raise ValueError(
                f"“{text}” could be day/month or month/day. Write it as YYYY-MM-DD, or give the date order."
            )
    day_first = bool(numeric) and order == DateOrder.DAY_FIRST
    try:
        # Read with two defaults, to see which parts the text leaves out.
        one, other = (parser.parse(text[:100], dayfirst=day_first, default=default) for default in _DEFAULTS)
        if one.year != other.year or re.match(r"\d{4}\D(1[3-9]|[2-9]\d)\D", text):
            raise ValueError
        if one.tzinfo:
            one, other = one.astimezone(zone), other.astimezone(zone)
        if one.date() > latest and one.year > latest.year + 10 and str(one.year) not in text:
            one, other = one.replace(year=one.year - 100), other.replace(year=other.year - 100)
    except (ValueError, OverflowError):
        raise ValueError(f"“{text[:100]}” is not a date. Write it as YYYY-MM-DD.") from None
    return _moment(one, approximate=one != other)


def read_clock(text: str) -> time | None:
    if text.lower() in ("unknown", "not known"):
        return None
    text = re.sub(r"^(\d{1,2})[.h]?(\d{2})\b(?!:)", r"\1:\2", text[:100])
    try:
        if not re.search(r":|[ap]\.?m", text, re.IGNORECASE):
            raise ValueError
        return parser.parse(text).time()
    except (ValueError, OverflowError):
        raise ValueError(f"“{text}” is not a time. Write it as 14:30.") from None


def _moment(moment: datetime, *, approximate: bool = False) -> Moment:
    # Spreadsheets add midnight to a date that had no time.
    return Moment(moment.date(), moment.time() if moment.time() != time() else None, approximate)
