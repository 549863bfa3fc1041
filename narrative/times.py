"""The time of day that some words state."""

import re
from datetime import time

from narrative.sentences import Span

_CLOCK = re.compile(
    r"""
    (?<![\w:./])
    (?:
        # 7pm, 7.20 p.m.
        (?P<am_pm_hour> \d{1,2} ) (?: [:.] (?P<am_pm_minute> \d\d ) )? [ ]? (?P<half> [ap] ) \.? m \b

        # 02:10, at 2:10
        | (?P<colon_hour> \d\d | (?<=\bat[ ]) \d ) : (?P<colon_minute> \d\d ) (?![\d:])

        # at 0230, by 14.30, but not "at 1000 ml"
        | (?: (?<=\bat[ ]) | (?<=\baround[ ]) | (?<=\bby[ ]) )
          (?P<bare_hour> \d\d ) \.? (?P<bare_minute> \d\d )
          (?: [ ]? hrs? \b | \b (?! [ ]? (?: m[glc] | units? | g\b | % | cc ) ) )

        # 0230 hours
        | (?P<military_hour> \d\d ) (?P<military_minute> \d\d ) [ ]? h(?:ou)?rs \b

        # "0300: found on floor" at the start of a line, but not "2019: stroke"
        | ^ (?! 20[0-2]\d ) (?P<log_hour> \d\d ) (?P<log_minute> \d\d ) (?= [ ]? [-:\u2013] [ ]? [a-z] )

        | (?P<name> midnight | noon | midday )
    )
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_FORMS = ("am_pm", "colon", "bare", "military", "log")


def time_stated(text: str, span: Span) -> time | None:
    """Take a text and the span of one step in it, and return the time of day that it states, if any.

    That is the first one, except that "due at 08:00 and not given until 11:30" happened at the second.
    """
    start, end = span
    after_until = max(text.rfind("until ", start, end), start)
    stated = _CLOCK.search(text, after_until, end) or _CLOCK.search(text, start, end)
    return _as_time(stated) if stated else None


def _as_time(stated: re.Match[str]) -> time | None:
    """None for a time that no clock shows, such as 25:99."""
    if stated["name"]:
        return time(0) if stated["name"].lower() == "midnight" else time(12)

    form = next(form for form in _FORMS if stated[f"{form}_hour"])
    hour = int(stated[f"{form}_hour"])
    minute = int(stated[f"{form}_minute"] or 0)
    if stated["half"]:
        hour %= 12
        if stated["half"].lower() == "p":
            hour += 12
    if hour >= 24 or minute >= 60:
        return None
    return time(hour, minute)
