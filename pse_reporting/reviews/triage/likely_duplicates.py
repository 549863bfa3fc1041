"""Finding the other reports that may be of the same event."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q

from ontology.text import squash
from pse_reporting.accounts.models import User
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import SERIOUS_HARMS, Event
from pse_reporting.events.visibility import overseen_by
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.text.cases import case_of_event
from similarity import NARRATIVE

_DAYS_APART, _DAYS_APART_IF_UNSURE = 1, 3
_HOURS_APART = 3
_ALIKE_WORDING = 0.15
_MOST_COMPARED, _MOST_OFFERED = 300, 3


@dataclass(frozen=True)
class LikelyDuplicate:
    event: Event
    reasons: list[str]
    first: Event  # of the two, the one to keep: the worse harm, or else the first filed
    later: Event


def likely_duplicates(officer: User, event: Event) -> list[LikelyDuplicate]:
    """Close in time, and either about the same patient or alike and on the same unit."""
    if event.day is None or not event.is_counted:
        return []
    window = timedelta(days=_DAYS_APART_IF_UNSURE)
    same_patient = (
        Q(reports__patient_reference__iexact=patient)
        if (patient := event.report.patient_reference)
        else Q(pk=0)
    )
    nearby = (
        overseen_by(officer).filter(day__range=(event.day - window, event.day + window)).exclude(pk=event.pk)
    )
    nearby = nearby.filter(same_patient | Q(unit=event.unit_id) | Q(unit=None)) if event.unit_id else nearby
    others = {other.pk: other for other in with_details(nearby)[:_MOST_COMPARED]}
    if not others:
        return []
    index = current_index()
    found = []
    for match in index.cases.search(case_of_event(event)).matches(index.rows_of(others)):
        other, wording = others[index.event_id(match.case)], match.axes.get(NARRATIVE, 0)
        patients = {squash(each.report.patient_reference) for each in (event, other)}
        is_same_patient = len(patients) == 1 and "" not in patients
        is_alike = match.close and wording >= _ALIKE_WORDING
        if (
            len(patients - {""}) < 2
            and _could_coincide(event, other)
            and (is_alike or (is_same_patient and match.score))
        ):
            said = {
                "the same patient": is_same_patient,
                "the same unit": event.unit_id and event.unit_id == other.unit_id,
                "the same day": event.day == other.day,
                "similar wording": wording >= _ALIKE_WORDING,
            }
            found.append(
                (
                    is_same_patient + match.score,
                    LikelyDuplicate(
                        other,
                        [why for why, holds in said.items() if holds],
                        *sorted([event, other], key=lambda e: (e.harm not in SERIOUS_HARMS, e.pk)),
                    ),
                )
            )
    return [each for _, each in sorted(found, key=lambda pair: -pair[0])[:_MOST_OFFERED]]


def _could_coincide(one: Event, other: Event) -> bool:
    if not (one.occurred_on and other.occurred_on) or one.approximate or other.approximate:
        return True
    if one.occurred_at and other.occurred_at:
        apart = datetime.combine(one.occurred_on, one.occurred_at) - datetime.combine(
            other.occurred_on, other.occurred_at
        )
        return abs(apart) <= timedelta(hours=_HOURS_APART)
    return abs((one.occurred_on - other.occurred_on).days) <= _DAYS_APART
