"""English phrases that name a span of days, such as "since March" and "between January and June 2025"."""

import re
from dataclasses import dataclass, replace
from datetime import date

from narrative.sentences import Span
from patterns.named_days import (
    DAY,
    ONE_DAY,
    Days,
    Name,
    Viewpoint,
    day_number,
    is_a_year,
    name_at,
    words,
)

_WORD_START = re.compile(r"(?<![\w/])\w")
_SPACE = re.compile(" *")
_OPENING = words(
    r"(?P<since>since|on or after|starting(?: from| in| on)?)|(?P<after>after)"
    r"|(?P<until>until|till|up (?:to|until)(?: and including)?|on or before|(?:by|to)(?= the end))"
    r"|(?P<before>before|prior to|earlier than)|(?P<from>from)|(?P<between>between)"
    r"|in|on|during|for|over|within|throughout|across"
)
_EDGE = words(r"(?:the )?(?:(?P<start>start|beginning)|end) of")
_TO = re.compile(r" +(?:up +)?(?:to|until|till|through(?: +to)?|thru) +| *[-\u2013\u2014] *")
_AND = re.compile(" +(?:and|&) +")
_NOW = words("now|date|(?:the )?present")
_DAY_ALONE = words(rf"(?:the )?(?P<day>{DAY})")
_ONWARDS = words(" (?:onwards?|(?:and|or) (?:later|after))")
_BACKWARDS = words(" (?:and|or) (?:earlier|before)(?! \\w)")
_INCLUSIVE = words(" inclusive")
_LISTING = re.compile(r"[ ,]*(?:(?:and|or|vs?\.?|versus|than|against|compared +(?:to|with)|with) +)?")
# These are ordinary words too, unless something around them makes them a month.
_DOUBTFUL_ALONE = re.compile(r"(?:may|mar|spring)$")


@dataclass(frozen=True)
class DatePhrase:
    """The days that some words mean.

    Attributes:
        span: Where the words are in their text.
        since: The first day, or None if they give only an end.
        until: The last day, or None if they give only a start. It is before `since` if the words say so.
        notes: What was assumed, where customs differ.
    """

    span: Span
    since: date | None
    until: date | None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Found:
    phrase: DatePhrase
    name: Name | None = None  # Only a phrase that is no more than one name has it.
    has_year: bool = True


def find_date_phrases(text: str, today: date) -> list[DatePhrase]:
    """Find the phrases that name days.

    Args:
        text: Any English text.
        today: The day from which "yesterday", "last year" and a month with no year are counted.

    Returns:
        The phrases, in order. "Between March and June" is one, and "in March and June" is two.
    """
    # Some capitals are two letters in lower case, which would move the spans.
    lower = "".join(letter.lower()[0] for letter in text)
    found = _all_in(lower, today)
    return _within_a_named_year(found, lower, today) or _sharing_years(found, lower)


def _all_in(text: str, today: date) -> list[_Found]:
    found: list[_Found] = []
    viewpoint = Viewpoint(today)
    for word in _WORD_START.finditer(text):
        if found and word.start() < found[-1].phrase.span[1]:
            continue
        try:
            one = _phrase_at(text, word.start(), viewpoint)
        except (ValueError, OverflowError):
            continue  # The words count back to before the calendar's first year.
        if one is None or _is_an_ordinary_word(one, text, is_first=not found):
            continue
        found.append(one)
        if one.phrase.since:
            viewpoint = Viewpoint(today, Days(one.phrase.since, min(one.phrase.until or today, today)))
    return found


def _is_an_ordinary_word(found: _Found, text: str, *, is_first: bool) -> bool:
    start, end = found.phrase.span
    is_in_a_list = not is_first or re.match(r",| +(?:and|or|vs?|versus|compared)\b", text[end:])
    return bool(_DOUBTFUL_ALONE.match(text, start, end)) and not is_in_a_list


def _phrase_at(text: str, start: int, viewpoint: Viewpoint) -> _Found | None:
    opening = _OPENING.match(text, start)
    how = opening.lastgroup if opening else None
    position = _after_spaces(text, opening.end()) if opening else start

    if how not in ("after", "before", "until"):
        whole_range = _range_at(text, start, position, viewpoint, is_between=how == "between")
        if whole_range:
            return whole_range
    if how == "between":
        return None
    name = _name_or_edge_at(text, position, viewpoint) if how else name_at(text, position, viewpoint)
    if name is None:
        return None
    return _open_ended(text, start, how, name) or _Found(
        DatePhrase((start, name.end), name.days.first, name.days.last, _notes_of(name.days)),
        name,
        name.has_year,
    )


def _open_ended(text: str, start: int, how: str | None, name: Name) -> _Found | None:
    """Returns None if the words mean just the named days, as in "the falls from last week"."""
    days = name.days
    notes = _notes_of(days)
    onwards = _ONWARDS.match(text, name.end)
    backwards = _BACKWARDS.match(text, name.end)
    ending = onwards or backwards
    span = (start, ending.end() if ending else name.end)
    is_recent = re.search(r"^from +(?:the +)?(?:last|past|this|yesterday|today)\b", text[start : name.end])

    if how == "after":
        phrase = DatePhrase(span, days.last + ONE_DAY, None, notes)
    elif how == "before":
        phrase = DatePhrase(span, None, days.first - ONE_DAY, notes)
    elif how == "until" or backwards:
        phrase = DatePhrase(span, None, days.last, notes)
    elif how == "since" or onwards:
        phrase = DatePhrase(span, days.first, None, notes)
    elif how == "from" and not is_recent:
        phrase = DatePhrase(span, days.first, None, (*notes, "“From” is read as from then until now."))
    else:
        return None
    return _Found(phrase, has_year=name.has_year)


def _name_or_edge_at(text: str, start: int, viewpoint: Viewpoint) -> Name | None:
    """An edge, such as "the end of June", is one day."""
    edge = _EDGE.match(text, start)
    if edge is None:
        return name_at(text, start, viewpoint)
    name = name_at(text, _after_spaces(text, edge.end()), viewpoint)
    if name is None:
        return None
    day = name.days.first if edge["start"] else name.days.last
    part = None
    if name.part:
        part = replace(name.part, month=day.month, day=day.day)
    return replace(name, days=Days(day, day, name.days.note), part=part)


def _range_at(
    text: str, start: int, position: int, viewpoint: Viewpoint, *, is_between: bool
) -> _Found | None:
    first = _name_or_edge_at(text, position, viewpoint)
    day_alone = _DAY_ALONE.match(text, position)
    if first:
        position = first.end
    elif day_alone:
        position = day_alone.end()
    else:
        return None

    link = _TO.match(text, position) or (_AND.match(text, position) if is_between else None)
    last = _end_of_range_at(text, link.end(), viewpoint) if link else None
    if last is None:
        return None
    if first is None:
        first = _day_in_the_month_of(last, day_alone)
    if first is None:
        return None

    first_days, last_days = _in_the_right_years(first, last)
    inclusive = _INCLUSIVE.match(text, last.end)
    span = (start, inclusive.end() if inclusive else last.end)
    phrase = DatePhrase(span, first_days.first, last_days.last, _notes_of(first_days, last_days))
    return _Found(phrase, has_year=first.has_year or last.has_year)


def _end_of_range_at(text: str, start: int, viewpoint: Viewpoint) -> Name | None:
    now = _NOW.match(text, start)
    if now:
        return Name(now.end(), Days(viewpoint.today, viewpoint.today))
    return _name_or_edge_at(text, start, viewpoint)


def _day_in_the_month_of(last: Name, day_alone: re.Match[str] | None) -> Name | None:
    """The start of "1 to 15 March"."""
    if not (day_alone and last.part and last.part.day):
        return None
    part = replace(last.part, day=day_number(day_alone["day"]))
    return Name(day_alone.end(), part.in_year(last.days.first.year), has_year=last.has_year)


def _in_the_right_years(first: Name, last: Name) -> tuple[Days, Days]:
    """An end of a range that gives no year is as near as it can be to the other end."""
    if first.part and not first.has_year:
        return first.part.latest_by(last.days.last), last.days
    if first.has_year and last.part and not last.has_year:
        return first.days, last.part.earliest_from(first.days.first)
    return first.days, last.days


def _within_a_named_year(found: list[_Found], text: str, today: date) -> list[DatePhrase]:
    """In "In 2025, how many were in March?", the one phrase gives the other its year."""
    with_year = [one for one in found if one.has_year]
    if len(with_year) != 1 or len(found) == 1:
        return []
    year = with_year[0]
    is_set_against = re.search(r"\b(?:than|vs?|versus|compar\w+|against)\b", text)
    if is_set_against or year.name is None or not is_a_year(year.name.days, today):
        return []
    start, end = year.phrase.span
    without_the_year = text[:start] + "\n" * (end - start) + text[end:]
    others = [one.phrase for one in _all_in(without_the_year, min(year.name.days.last, today))]
    return sorted([year.phrase, *others], key=lambda phrase: phrase.span)


def _sharing_years(found: list[_Found], text: str) -> list[DatePhrase]:
    """In "March and April 2025", March is that of 2025 too."""
    found = list(found)
    for position in reversed(range(len(found) - 1)):
        this = found[position]
        following = found[position + 1]
        if _LISTING.fullmatch(text, this.phrase.span[1], following.phrase.span[0]):
            found[position] = _with_the_year_of(following, this)
            found[position + 1] = _with_the_year_of(this, following)
    return [one.phrase for one in found]


def _with_the_year_of(lender: _Found, borrower: _Found) -> _Found:
    if not (lender.name and lender.name.part and lender.has_year):
        return borrower
    if not (borrower.name and borrower.name.part) or borrower.has_year:
        return borrower
    days = borrower.name.part.in_year(lender.name.days.first.year)
    if days.first == lender.name.days.first:
        return borrower  # "March against March last year" names two of them.
    phrase = replace(borrower.phrase, since=days.first, until=days.last)
    return _Found(phrase, replace(borrower.name, days=days))


def _notes_of(*all_days: Days) -> tuple[str, ...]:
    return tuple(dict.fromkeys(days.note for days in all_days if days.note))


def _after_spaces(text: str, position: int) -> int:
    spaces = _SPACE.match(text, position)
    return spaces.end() if spaces else position
