"""The time zone at the end of a date, as browsers, databases and mail write it."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

_HOURS_FROM_UTC = {
    "WET": 0,
    "WEST": 1,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "AWST": 8,
    "ACST": 9.5,
    "ACDT": 10.5,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
}
_WINTER_AND_SUMMER = (1, 7)
_OFFSET_AFTER_TIME = re.compile(
    r"(?P<time>\d:\d\d(?:[.,]\d+)?(?: ?[AaPp]\.?[Mm]\.?)?) ?"
    r"\(?(?:[A-Za-z]{2,5} ?)?"  # The parser would read GMT+1 as POSIX does, an hour behind.
    r"(?P<sign>[-+\N{MINUS SIGN}])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\)?"
    r"(?: ?\([^()]*\)?| ?\[[^\]]*\]| [A-Za-z][\w/ ]*)?"  # A name after the offset adds nothing to it.
    r"(?P<year> \d{4})?$"
)
_TWO_TIMES = re.compile(r"(?<![T:\d])(?P<start>\d\d?):\d\d ?- ?(?P<end>\d\d?):\d\d$")


class UnknownZoneError(ValueError):
    """Its message is the zone's abbreviation."""


def ends_in_a_span(text: str) -> bool:
    """As "09:00-10:00" does, which the parser would take for a time ten hours behind UTC."""
    times = _TWO_TIMES.search(text)
    return bool(times and int(times["start"]) <= int(times["end"]))


def with_plain_offset(text: str) -> str:
    """The text with an ending such as "GMT+0100 (British Summer Time)" as "+01:00"."""
    found = _OFFSET_AFTER_TIME.search(text)
    if not found:
        return text
    sign = "+" if found["sign"] == "+" else "-"
    offset = f"{sign}{int(found['hours']):02}:{found['minutes'] or '00'}"
    return f"{text[: found.start()]}{found['time']} {offset}{found['year'] or ''}"


def zone_named(local: tzinfo, year: int, name: str | None, offset: int | None) -> tzinfo | None:
    """The zone for what the parser found. An abbreviation that the local zone uses has that meaning."""
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if not name:
        return None
    for month in _WINTER_AND_SUMMER:
        moment = datetime(year, month, 1, tzinfo=UTC).astimezone(local)
        if moment.tzname() == name:
            return timezone(moment.utcoffset() or timedelta())
    if name not in _HOURS_FROM_UTC:
        raise UnknownZoneError(name)
    return timezone(timedelta(hours=_HOURS_FROM_UTC[name]))
