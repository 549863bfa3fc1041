"""Comparing a row with the stored report that has its id."""

import re
from collections.abc import Iterable, Iterator

from pse_reporting import declare
from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import CrossReference, Event, Person, Report
from pse_reporting.events.people.references import patient_references
from pse_reporting.exchange.column_mapping.denials import says_nothing
from pse_reporting.exchange.column_mapping.joining import as_many_as_fit
from pse_reporting.exchange.column_mapping.origins import TypedReference
from pse_reporting.exchange.column_mapping.past_report import TEXT_FIELDS, PastReport
from pse_reporting.exchange.column_mapping.places import UNKNOWN_SITE, UNKNOWN_UNIT, Place, name_key
from pse_reporting.exchange.spreadsheets.columns import AROSE_IN_ORGANISATION, AROSE_ON_UNIT, TYPED_REFERENCES
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.catalogue import catalogue

_CIRCUMSTANCES = ("harm", "occurred_on", "occurred_at", "filed_on", "kind", "affected", "officers_only")
_GRADES = ("actual_severity", "potential_severity", "likelihood")
_REASONS = ("set_aside", "legal_hold")
# The full stop of an initial or a title is part of a name.
_SENTENCE_END = re.compile(r"\b(?!(?:Mr|Mrs|Ms|Mx|Dr|Prof|Rev|Sr|St)\.)\w{2,}[.!?] ", re.IGNORECASE)


def may_tell_the_same(text: str, stored: str) -> bool:
    """Apart from spacing. Any phrase fits where words were redacted, so no guess at them is confirmed."""
    text = " ".join(text.split())
    stored = " ".join(stored.split())
    if text == stored:
        return True
    opening, *pieces = stored.split(declare.REMOVED)
    if not text.startswith(opening):
        return False
    ends = {len(opening)}  # Each place in the text up to which it can fit.
    for piece in pieces:
        starts = {end + gap for end in ends for gap in range(1, NAME_LENGTH + 1)}
        ends = {start + len(piece) for start in starts if text.startswith(piece, start)}
    return len(text) in ends


def _tells_the_same(text: str, stored: str) -> bool:
    """A redacted name at the end of a text must not stand for a sentence that was added after it."""
    if not may_tell_the_same(text, stored):
        return False
    return declare.REMOVED not in stored or _sentence_ends(text) <= _sentence_ends(stored)


def _sentence_ends(text: str) -> int:
    with_a_word_for_each_mark = text.replace(declare.REMOVED, "name")
    return len(_SENTENCE_END.findall(" ".join(with_a_word_for_each_mark.split())))


def differences(row: PastReport, report: Report) -> list[str]:
    """The names of what the row states otherwise. A blank cell states nothing.

    A row may be what was first told, or an export of the event as it is now, so either is the same.
    """
    names = [*_in_circumstances(row, report), *_in_texts(row, report), *_in_handling(row, report.event)]
    names += _in_people(row, report)
    names += _in_origin_and_references(row, report.event)
    return [*(name.replace("_", " ") for name in names), *_axes_that_differ(row, report.event)]


def _in_circumstances(row: PastReport, report: Report) -> Iterator[str]:
    for name in _CIRCUMSTANCES:
        stated = row.fields[name]
        if stated and stated not in (getattr(report, name), getattr(report.event, name)):
            yield name
    if row.place and not (_is_at(row.place, report.unit) or _is_at(row.place, report.event.unit)):
        yield "unit"


def _is_at(place: Place, unit: Unit | None) -> bool:
    if place.unit == UNKNOWN_UNIT:
        return True
    if not unit or name_key(unit.name) != name_key(place.unit):
        return False
    return place.site == UNKNOWN_SITE or name_key(unit.site.name) == name_key(place.site)


def _in_texts(row: PastReport, report: Report) -> Iterator[str]:
    for name in TEXT_FIELDS:
        if row.fields[name] and not _tells_the_same(row.fields[name], getattr(report, name)):
            yield name
    for heading, text in row.fields["other_columns"].items():
        if heading in report.other_columns and not _tells_the_same(text, report.other_columns[heading]):
            yield heading


def _in_people(row: PastReport, report: Report) -> Iterator[str]:
    stated = row.fields["patient_reference"]
    event = report.event
    if stated and not _tells_the_same(stated, report.patient_reference):
        as_exported = as_many_as_fit(patient_references(event))
        if not _tells_the_same(stated, as_exported):
            yield "patient_reference"
    # Once an event has been changed here, its people are no longer those of its row.
    is_comparable = len(row.people) > 1 and event.version == 0 and event.own_harm is None
    if is_comparable and _without_references(row.people) != _without_references(event.people.all()):
        yield "people"


def _without_references(people: Iterable[Person]) -> list[dict[str, object]]:
    return [{**person.details(), "reference": ""} for person in people]


def _in_origin_and_references(row: PastReport, event: Event) -> Iterator[str]:
    if row.arose and row.arose.place and not _is_at(row.arose.place, event.arose_on or event.unit):
        yield AROSE_ON_UNIT
    if row.arose and not row.arose.place and not event.arose_outside:
        yield AROSE_IN_ORGANISATION
    if row.typed_references:
        stored = list(event.cross_references.all())
        if not all(_is_among(typed, stored) for typed in row.typed_references):
            yield TYPED_REFERENCES


def _is_among(typed: TypedReference, stored: list[CrossReference]) -> bool:
    of_its_type = [other.reference for other in stored if other.type == typed.type]
    return any(may_tell_the_same(typed.reference, reference) for reference in of_its_type)


def _in_handling(row: PastReport, event: Event) -> Iterator[str]:
    if row.states_status and row.handling["status"] != event.status:
        yield "status"
    for name in _GRADES:
        if row.handling[name] and row.handling[name] != getattr(event, name):
            yield name
    for name in _REASONS:
        if row.handling[name] and not getattr(event, name):
            yield name
    names_another_event = row.duplicate_of != row.reference and not says_nothing(row.duplicate_of)
    if names_another_event and not event.duplicate_of_id:
        yield "duplicate_of"


def _axes_that_differ(row: PastReport, event: Event) -> Iterator[str]:
    """Those on which the row has a term that the event has never had."""
    if not row.tags:
        return
    ever_had = catalogue().tags(annotation.term_id for annotation in event.annotations.all())
    for axis, codes in row.tags.items():
        if not set(codes) <= set(ever_had.get(axis, ())):
            yield axis
