"""What a question asks, and of which days. Linking its other words is left to the caller."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from dateutil.relativedelta import relativedelta

from narrative.sentences import Span


class Asks(StrEnum):
    GOES_WITH = "goes_with"
    TRIED = "tried"
    EVENTS = "events"


_OPENING = re.compile(
    r"\s*(?:what|what's|why|which|how|have|has|did|do|does|is|are|were|show)\b", re.IGNORECASE
)
_ASKING = {
    Asks.TRIED: (
        r"(?:have we |has been |did we )?(?:tried|try|done (?:about|for|after)|do about)|work(?:s|ed)"
        r"|help(?:s|ed)|fix(?:es|ed)?|actions?|prevent|recommend\w*"
    ),
    Asks.GOES_WITH: (
        r"(?:go(?:es)?|went|comes?) (?:together )?with|contribut\w+(?: factors?)?|factors?|why"
        r"|associated|linked|related|behind|caus\w+|leads? to"
    ),
    Asks.EVENTS: r"how (?:many|often)|(?:which|what|common(?:est)?) (?:events|reports)|show",
}
_MONTHS = ("january february march april may june july august september october november december").split()  # noqa: SIM905
_COUNTS = "a one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_MONTH = "|".join(f"{name}|{name[:3]}" for name in _MONTHS)
_WHEN = re.compile(
    r"\b(?:(?P<edge>since|from|after|before|until|to|between|and|in"
    r"|during) (?:(?P<day>[12]?\d|3[01])(?:st|nd|rd"
    rf"|th)? )?(?:(?P<month>{_MONTH})\b ?)?(?P<year>(?:19|20)\d\d\b)?(?(month)|(?(year)|(?!)))"
    rf"|(?P<named>today|yesterday)\b|(?P<rolling>the )?(?P<which>last|past|this) (?:(?P<count>\d{{1,3}}"
    rf"|{'|'.join(_COUNTS)}) )?(?P<unit>day|week|month|quarter|year)s?\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Question:
    asks: Asks
    since: date | None
    until: date | None
    read: list[Span]  # the words that said so


def read_question(text: str, today: date) -> Question | None:
    """None for a text that describes an event, and asks nothing."""
    if not (_OPENING.match(text) or text.rstrip().endswith("?")):
        return None
    for asks, pattern in _ASKING.items():
        if asking := re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE):
            since, until, times = None, None, list(_WHEN.finditer(text))
            for found in times:
                first, last = _days(found, today)
                since, until = first or since, last or until
            return Question(asks, since, until, [each.span() for each in (asking, *times)])
    return None


def _days(found: re.Match[str], today: date) -> tuple[date | None, date | None]:
    words = {name: (value or "").lower() for name, value in found.groupdict().items()}
    if words["named"]:
        return (day := today - timedelta(days=words["named"] == "yesterday")), day
    if words["unit"]:
        return _recent(words, today)
    month = [name[:3] for name in _MONTHS].index(words["month"][:3]) + 1 if words["month"] else 0
    first = date(int(words["year"] or today.year - (month > today.month)), month or 1, 1)
    last = first + relativedelta(months=1 if month else 12, days=-1)
    if month and words["day"]:
        first = last = first + relativedelta(day=int(words["day"]))
    return {
        **dict.fromkeys(("since", "from", "between"), (first, None)),
        **dict.fromkeys(("until", "to", "and"), (None, last)),
        "after": (last + timedelta(days=1), None),
        "before": (None, first - timedelta(days=1)),
    }.get(words["edge"], (first, last))


def _recent(words: dict[str, str], today: date) -> tuple[date, date]:
    """ "Last year" is the calendar's, and "the last year" ends today."""
    unit, typed = words["unit"], words["count"]
    months = {"month": 1, "quarter": 3, "year": 12}.get(unit, 0)
    one = relativedelta(months=months, days={"day": 1, "week": 7}.get(unit, 0))
    if typed or words["rolling"] or words["which"] == "past":
        count = int(typed) if typed.isdigit() else max(_COUNTS.index(typed or "a"), 1)
        return today - one * count + timedelta(days=1), today
    start = (
        today.replace(month=today.month - (today.month - 1) % months, day=1)
        if months
        else today - timedelta(days=today.weekday() * (unit == "week"))
    )
    return (start, today) if words["which"] == "this" else (start - one, start - timedelta(days=1))
