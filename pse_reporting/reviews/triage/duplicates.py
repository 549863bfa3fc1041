"""Several reports of one event: finding them, and linking them so that they count once."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db.models import Q

from ontology.text import squash
from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.conversation import reports_with_a_reporter, send_message
from pse_reporting.events.linking import counted_together, make_restrictions_last
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import SERIOUS_HARMS, Event, Message, Status
from pse_reporting.events.visibility import overseen_by, require_oversight
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.reviews.duties.deadlines import owed_duties
from pse_reporting.reviews.investigations.sight import reviews_drawing_on
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.restricting import require_an_officer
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


def link_duplicate(
    *,
    officer: User,
    duplicate: Event,
    original: Event | None,
    version: int | None = None,
    confirmed: bool = False,
) -> bool:
    """Count `duplicate` as another report of `original`, or with None as an event of its own again.

    Returns whether that was not so already.
    """
    both = [duplicate, original] if original else [duplicate]
    with changing(*both, by=officer, confirmed=confirmed):
        for event in both:
            require_oversight(officer, event)
        if duplicate.duplicate_of == original:
            return False
        if original:
            _link(officer, duplicate, original)
        else:
            editing.claim(duplicate, version)
            _unlink(officer, duplicate)
    return True


def _link(officer: User, duplicate: Event, original: Event) -> None:
    _check_link(duplicate, original)
    if not original.is_live and owed_duties(officer).filter(event=duplicate).exists():
        editing.apply(officer, original, {"status": Status.NEW})  # imported history can owe nothing
    editing.apply(officer, duplicate, {"duplicate_of": original})
    audit.record(officer, "event.linked", original, detail=f"Linked the report {duplicate}.")
    original.has_reply |= duplicate.has_reply
    original.awaits_officer |= duplicate.awaits_officer
    original.version += 1  # whoever is about to close it has not read this report
    original.save()
    require_an_officer(original)
    _pass_on_outcomes(original, duplicate)


def _unlink(officer: User, duplicate: Event) -> None:
    original = duplicate.counted_as
    if reviews_drawing_on([original.pk]).exists():
        make_restrictions_last(original)
    editing.apply(officer, duplicate, {"duplicate_of": None})
    audit.record(officer, "event.linked", original, detail=f"Unlinked the report {duplicate}.")
    was_ever_serious = original.was_graded_serious or original.report.harm in SERIOUS_HARMS
    if not was_ever_serious:
        original.unaccepted_harm = ""  # it came from a linked report, and is derived again from the rest
    original.version += 1
    original.save()


def _check_link(duplicate: Event, original: Event) -> None:
    if duplicate.duplicate_of_id:
        raise ValidationError(f"{duplicate} is already linked to another event. Undo that link first.")
    if duplicate.set_aside:
        raise ValidationError(f"{duplicate} is set aside. Count it again first.")
    if duplicate == original or not original.is_counted:
        raise ValidationError("Link it to another event, which is not itself linked or set aside.")
    if duplicate.duplicates.exists() or duplicate.reviews.exists():
        raise ValidationError(f"{duplicate} has linked reports or a review. Link {original} to it instead.")


def _pass_on_outcomes(original: Event, duplicate: Event) -> None:
    """Its reporter hears what changed because of the event, although that was said before the link."""
    outcomes = Message.objects.filter(report__event__in=counted_together(original), kind=Message.Kind.OUTCOME)
    for report in reports_with_a_reporter([duplicate]):
        for outcome in outcomes:
            if not report.messages.filter(kind=outcome.kind, text=outcome.text).exists():
                draws_on = list(outcome.draws_on.all())
                send_message(
                    report, author=outcome.author, kind=outcome.kind, text=outcome.text, draws_on=draws_on
                )
