"""The phrases of a selection's sentence. Each can follow the word "Events"."""

from calendar import monthrange
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from django.utils.dateformat import format as format_date

from ontology.questionnaires import AnswerType
from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Kind, Status
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.questions.searching import RANGE
from pse_reporting.events.scales.in_use import harm_in_a_sentence
from pse_reporting.taxonomy.models import Question, Term

# An address cannot hold the blank that is stored for an event whose harm nobody has graded.
UNGRADED = "ungraded"

_KINDS: dict[str, str] = {
    Kind.INCIDENT: "incidents",
    Kind.NEAR_MISS: "near misses",
    Kind.UNSAFE_CONDITION: "unsafe conditions",
    Kind.GOOD_CARE: "good care",
}


def terms(each: Sequence[Term], any_of: Sequence[Term], none_of: Sequence[Term]) -> Iterator[str]:
    if each:
        yield f"about {_listed(_quoted(each), 'and')}"
    if any_of:
        yield f"{'also about' if each else 'about'} {_listed(_quoted(any_of), 'or')}"
    if none_of:
        yield f"not about {_listed(_quoted(none_of), 'or')}"


def units(any_of: Sequence[Unit], none_of: Sequence[Unit], placed_by: PlacedBy) -> Iterator[str]:
    is_by_finding = placed_by == PlacedBy.FOUND
    if any_of:
        yield f"{placed_by.verb} in {_listed(map(_unit_name, any_of), 'or')}"
    elif not is_by_finding:
        yield "that arose in our care"
    if none_of:
        verb = "not found" if is_by_finding else "that did not arise"
        yield f"{verb} in {_listed(map(_unit_name, none_of), 'or')}"


def harms(any_of: Sequence[str], none_of: Sequence[str], least: str) -> Iterator[str]:
    if any_of:
        yield f"with {_listed(map(_harm, any_of), 'or')}"
    if least:
        yield f"with {_harm(least)} or worse"
    if none_of:
        yield f"other than those with {_listed(map(_harm, none_of), 'or')}"


def kinds(any_of: Sequence[str], none_of: Sequence[str]) -> Iterator[str]:
    if any_of:
        yield f"that are {_listed([_KINDS[kind] for kind in any_of], 'or')}"
    if none_of:
        yield f"that are not {_listed([_KINDS[kind] for kind in none_of], 'or')}"


def statuses(any_of: Sequence[str]) -> str:
    if not any_of:
        return ""
    if set(any_of) == set(Status.open()):
        return "that are still open"
    return f"that are {_listed([Status(status).label.lower() for status in any_of], 'or')}"


def answer(question: Question | None, text: str) -> str:
    is_ordered = question is not None and AnswerType(question.type).is_ordered
    if question and is_ordered and RANGE in text:
        return f"with an answer {_range(text)} to “{question.text}”"
    text = text.strip('"')
    if question and text:
        return f"with the answer “{text}” to “{question.text}”"
    if question:
        return f"with an answer to “{question.text}”"
    if text:
        return f"with the answer “{text}” to any follow-up question"
    return ""


def _range(text: str) -> str:
    least, _, most = text.partition(RANGE)
    if least and most:
        return f"from {least} to {most}"
    return f"from {least} on" if least else f"up to {most}"


def days(since: date | None, until: date | None) -> str:
    """Both days belong to the span. A whole month or year goes by its name."""
    if since and until:
        return _span(since, until)
    if since:
        return f"on or after {_day(since)}"
    if until:
        return f"on or before {_day(until)}"
    return "at any time"


def month(day: date) -> str:
    return format_date(day, "F Y")


def _span(since: date, until: date) -> str:
    if since == until:
        return f"on {_day(since)}"
    if since == date(since.year, 1, 1) and until == date(since.year, 12, 31):
        return f"in {since.year}"
    _first_weekday, days_in_month = monthrange(since.year, since.month)
    if since.day == 1 and until == since.replace(day=days_in_month):
        return f"in {month(since)}"
    return f"from {_day(since)} to {_day(until)}"


def _day(day: date) -> str:
    return format_date(day, "j F Y")


def _harm(grade: str) -> str:
    return "ungraded harm" if grade == UNGRADED else harm_in_a_sentence(grade)


def _unit_name(unit: Unit) -> str:
    has_a_namesake = Unit.objects.filter(name__iexact=unit.name).exclude(pk=unit.pk).exists()
    return f"{unit.name} ({unit.site})" if has_a_namesake else unit.name


def _quoted(chosen: Iterable[Term]) -> list[str]:
    return [f"“{term.label}”" for term in chosen]


def _listed(items: Iterable[str], conjunction: str) -> str:
    *others, last = items
    if not others:
        return last
    return f"{', '.join(others)} {conjunction} {last}"
