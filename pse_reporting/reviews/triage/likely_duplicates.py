"""Finding the other reports that may be of the same event."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from operator import attrgetter

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.events.models import SERIOUS_HARMS, Event, Person, Report
from pse_reporting.events.people.references import comparable, patient_references
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.matching.search.index import Filters, Index, current_index
from pse_reporting.matching.text.cases import case_of_event
from similarity import NARRATIVE
from similarity.ranking import Match, Search

_DAYS_APART = 1
_DAYS_APART_IF_UNSURE = 3
_HOURS_APART = 3
_ALIKE_WORDING = 0.28
_MOST_COMPARED = 300
_MOST_OFFERED = 3
_NO_UNIT = 0  # as the index has it
_MOST_PATIENTS_SOUGHT = 20


@dataclass(frozen=True)
class LikelyDuplicate:
    event: Event
    reasons: list[str]
    likeness: float
    to_count: Event  # Of the two, the one with serious harm, or else the first filed.
    to_link: Event


def likely_duplicates(officer: User, event: Event) -> list[LikelyDuplicate]:
    """Close in time, and either about the same patient or alike and on the same unit."""
    if event.day is None or not event.is_counted:
        return []
    index = current_index()
    search = index.cases.search(case_of_event(event))
    others = {other.pk: other for other in _worth_comparing(officer, event, event.day, index, search)}
    if not others:
        return []

    found = []
    for match in search.matches(index.rows_of(others)):
        other = others[index.event_id(match.case)]
        if _may_be_the_same(event, other, match):
            found.append(_as_likely_duplicate(event, other, match))
    return sorted(found, key=attrgetter("likeness"), reverse=True)[:_MOST_OFFERED]


def _worth_comparing(officer: User, event: Event, day: date, index: Index, search: Search) -> QuerySet[Event]:
    """Those of the same days that may be of its patient, or that are alike and could have been there."""
    window = timedelta(days=_DAYS_APART_IF_UNSURE)
    rows = np.flatnonzero(index.allowed(scope_of(officer), Filters(since=day - window, until=day + window)))
    if event.unit_id:
        rows = rows[np.isin(index.units(rows), [event.unit_id, _NO_UNIT])]
    rows = rows[index.event_ids(rows) != event.pk]
    alike_ids = [index.event_id(match.case) for match in search.matches(rows) if _is_told_alike(match)]

    worth_it = Q(pk__in=alike_ids)
    if _patients_of(event):
        # A reference can be spelt in many ways, so all that are there and have one are compared.
        could_be_there = Q(unit=event.unit_id) | Q(unit=None) if event.unit_id else Q()
        worth_it |= could_be_there & _naming(~Q(patient_reference=""), ~Q(reference=""))
        for patient in patient_references(event)[:_MOST_PATIENTS_SOUGHT]:
            worth_it |= _naming(Q(patient_reference__iexact=patient), Q(reference__iexact=patient))
    elif not alike_ids:
        return Event.objects.none()
    nearby = (
        overseen_by(officer).filter(worth_it, day__range=(day - window, day + window)).exclude(pk=event.pk)
    )
    return nearby.select_related("unit").prefetch_related("reports", "people")[:_MOST_COMPARED]


def _naming(in_a_report: Q, in_a_person: Q) -> Q:
    reports = Report.objects.filter(in_a_report, event=OuterRef("pk"))
    people = Person.objects.filter(in_a_person, event=OuterRef("pk"))
    return Q(Exists(reports)) | Q(Exists(people))


def _is_told_alike(match: Match) -> bool:
    return match.close and _has_similar_wording(match)


def _may_be_the_same(event: Event, other: Event, match: Match) -> bool:
    if _are_of_different_patients(event, other) or not _could_coincide(event, other):
        return False
    if _is_told_alike(match):
        return True
    return _are_of_the_same_patient(event, other) and bool(match.score)


def _as_likely_duplicate(event: Event, other: Event, match: Match) -> LikelyDuplicate:
    reasons = []
    likeness = match.score
    if _are_of_the_same_patient(event, other):
        reasons.append("the same patient")
        likeness += 1  # No score is above 1, so these come first.
    if event.unit_id and event.unit_id == other.unit_id:
        reasons.append("the same unit")
    if event.day == other.day:
        reasons.append("the same day")
    if _has_similar_wording(match):
        reasons.append("similar wording")
    to_count, to_link = sorted([event, other], key=_serious_then_first_filed)
    return LikelyDuplicate(other, reasons, likeness, to_count, to_link)


def _serious_then_first_filed(event: Event) -> tuple[bool, int]:
    return event.harm not in SERIOUS_HARMS, event.pk


def _has_similar_wording(match: Match) -> bool:
    return match.axes.get(NARRATIVE, 0) >= _ALIKE_WORDING


def _patients_of(event: Event) -> set[str]:
    return {comparable(reference) for reference in patient_references(event)} - {""}


def _are_of_the_same_patient(one: Event, other: Event) -> bool:
    return bool(_patients_of(one) & _patients_of(other))


def _are_of_different_patients(one: Event, other: Event) -> bool:
    both_name_one = bool(_patients_of(one) and _patients_of(other))
    return both_name_one and not _are_of_the_same_patient(one, other)


def _could_coincide(one: Event, other: Event) -> bool:
    if not (one.occurred_on and other.occurred_on) or one.approximate or other.approximate:
        return True
    if one.occurred_at and other.occurred_at:
        one_moment = datetime.combine(one.occurred_on, one.occurred_at)
        other_moment = datetime.combine(other.occurred_on, other.occurred_at)
        return abs(one_moment - other_moment) <= timedelta(hours=_HOURS_APART)
    return abs((one.occurred_on - other.occurred_on).days) <= _DAYS_APART
