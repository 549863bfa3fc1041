"""The times and days that a text states."""

import re
from datetime import time

from narrative.sentences import Span

_DAY = re.compile(
    r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day|\b\d{1,2}(?:st|nd|rd|th)? (?:jan|feb|mar|apr"
    r"|may|jun|jul|aug|sep|oct|nov|dec)|(?<=\bon )\d{1,2}/\d{1,2}|\byesterday|\btoday|\bday \d",
    re.IGNORECASE,
)
_LATER_DAY = re.compile(
    r"\b(?:(?:next|following|previous) (?:day|week)|days? (?:later|before|earlier))\b", re.IGNORECASE
)
_CLOCK = re.compile(
    r"(?<![\w:./])(?:(\d{1,2})(?:[:.](\d\d))? ?([ap])\.?m\b|(\d\d|(?<=\bat )\d):(\d\d)(?![\d:])"
    r"|(?:(?<=\bat )|(?<=\baround )|(?<=\bby ))(\d\d)\.?(\d\d)(?: ?hrs?\b|\b(?! ?(?:m[glc]|units?"
    r"|g\b|%|cc)))"
    r"|(\d\d)(\d\d) ?h(?:ou)?rs\b|(midnight|noon|midday))",
    re.IGNORECASE,
)


def _clock(text: str, span: Span) -> time | None:
    # "Due at 08:00 and not given until 11:30" happened at the second.
    start = (
        text.rfind("until ", *span)
        if _CLOCK.search(text, max(text.rfind("until ", *span), span[0]), span[1])
        else -1
    )
    if not (found := _CLOCK.search(text, max(start, span[0]), span[1])):
        return None
    if found[10]:
        return time(0 if found[10].lower() == "midnight" else 12)
    hour, minute = (
        int(next(filter(None, found.group(*groups)), 0)) for groups in ((1, 4, 6, 8), (2, 5, 7, 9))
    )
    hour = hour % 12 + 12 * (found[3].lower() == "p") if found[3] else hour
    return time(hour, minute) if hour < 24 and minute < 60 else None
