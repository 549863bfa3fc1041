"""Filing the demo's model-written reports, and publishing its lessons."""

import random
import uuid
from collections import defaultdict
from datetime import date, timedelta

from django.utils import timezone

from ontology import AxisKind
from ontology.tables import Row
from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.audit.models import Entry
from pse_reporting.demo.people import Cast
from pse_reporting.demo.sources import age_in_days, day_of, rows_oldest_first, terms_of
from pse_reporting.events.changes import CHANGES
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Annotation, Event, Identity, Lesson, Report, Source, Status
from pse_reporting.events.questions.situations import questions_for
from pse_reporting.events.tagging import retag_event
from pse_reporting.jobs import counters
from pse_reporting.jobs.models import Job
from pse_reporting.privacy.identifier_check import flagged_in, words_of
from pse_reporting.privacy.lessons import save_lesson
from pse_reporting.taxonomy.models import Term

_IDENTITY_WEIGHTS = [5, 2, 3]  # in the order of `Identity`
_SHARE_FILED_BY_THE_NURSE = 0.03
_DAYS_THAT_ARE_RECENT = 60
_SHARE_OF_RECENT_UNTAGGED = 0.2
_DAYS_TO_REVIEW = 3
_DAYS_STILL_OPEN = 14
_DAYS_TO_TRIAGE = [0, 1, 1, 2, 3, 6]
_DAYS_TO_CLOSE = [0, 0, 1, 5, 12, 30]


def file_past_reports(cast: Cast, chance: random.Random) -> dict[str, list[Event]]:
    """Returns the events by the key of the lesson that will cover them."""
    units = {unit.name: unit for unit in Unit.objects.all()}
    events_by_lesson = defaultdict(list)
    last_closed_change = 0
    for row in rows_oldest_first("reports"):
        event = _file(row, units[row["unit"]], cast, chance)
        if age_in_days(row) > _DAYS_STILL_OPEN:
            _close_as_if_at_the_time(event, day_of(row), chance)
            last_closed_change = counters.value(CHANGES)
        events_by_lesson[row["lesson"]].append(event)
    # The worker must not route those, and alert people, as if they were new.
    Job.objects.update_or_create(name="routing", defaults={"done": last_closed_change})
    return events_by_lesson


def _file(row: Row, unit: Unit, cast: Cast, chance: random.Random) -> Event:
    report = Report(
        occurred_on=day_of(row),
        filed_on=day_of(row),
        unit=unit,
        identity=chance.choices(Identity.values, weights=_IDENTITY_WEIGHTS)[0],
        kind=row["kind"],
        affected=row["affected"],
        harm=row["harm"],
        narrative=row["narrative"],
        immediate_action=row["immediate_action"],
        prevention=row["prevention"],
    )
    terms = [] if _is_left_untagged(row, chance) else terms_of(row)
    is_the_nurses = chance.random() < _SHARE_FILED_BY_THE_NURSE
    file_report(
        user=cast.nurse if is_the_nurses else None,
        name=f"A colleague on {unit.name}",
        key=uuid.uuid4(),
        report=report,
        terms=[term for term in terms if _is_asked_of_reporters(term)],
    )
    reviewers_terms = [term for term in terms if not _is_asked_of_reporters(term)]
    if reviewers_terms:
        _tag_as_if_at_the_time(cast.officer, report.event, reviewers_terms, age_in_days(row))
    return report.event


def _is_asked_of_reporters(term: Term) -> bool:
    return AxisKind(term.axis.kind).asked_of_reporter


def _is_left_untagged(row: Row, chance: random.Random) -> bool:
    """Busy people do not tag, and nobody has yet tagged their recent reports for them."""
    if age_in_days(row) >= _DAYS_THAT_ARE_RECENT or row["lesson"]:
        return False
    return chance.random() < _SHARE_OF_RECENT_UNTAGGED


def _tag_as_if_at_the_time(officer: User, event: Event, terms: list[Term], age: int) -> None:
    """Only the recent events get a line of history for it, which takes ten times as long."""
    tagged_at = timezone.now() - timedelta(days=max(age - _DAYS_TO_REVIEW, 0))
    if age < _DAYS_THAT_ARE_RECENT:
        retag_event(user=officer, event=event, add=terms)
        Entry.objects.filter(subject_type="events.event", subject_id=str(event.pk)).update(at=tagged_at)
        return
    Annotation.objects.bulk_create(
        Annotation(event=event, term=term, source=Source.REVIEWER, added_by=officer, added_at=tagged_at)
        for term in terms
    )


def _close_as_if_at_the_time(event: Event, filed_on: date, chance: random.Random) -> None:
    triaged_on = filed_on + timedelta(days=chance.choice(_DAYS_TO_TRIAGE))
    closed_on = min(today(), triaged_on + timedelta(days=chance.choice(_DAYS_TO_CLOSE)))
    Event.objects.filter(pk=event.pk).update(
        status=Status.CLOSED, triaged_on=triaged_on, closed_on=closed_on, awaits_officer=False
    )


def publish_lessons(officer: User, events_by_lesson: dict[str, list[Event]]) -> None:
    for row in rows_oldest_first("lessons"):
        lesson = Lesson(
            title=row["title"],
            what_happened=row["what_happened"],
            what_helped=row["what_helped"],
            links=[{"title": row["link_title"], "url": f"https://policies.example.org/{row['key']}"}],
            published_on=day_of(row),
        )
        save_lesson(
            officer=officer,
            lesson=lesson,
            terms=terms_of(row),
            events=events_by_lesson.get(row["key"], []),
            publish=True,
            approved=words_of(flagged_in(lesson)),  # they are fictional
        )


def file_two_reports_of_one_fall() -> None:
    """The inbox offers the second as a duplicate."""
    unit = Unit.objects.get(name="Alder ward")
    terms = list(Term.objects.filter(code="ST13"))
    answers = {question: question.choices[1] for question in questions_for(terms)}
    for narrative in (
        "Bed 6 slid off the edge of the bed reaching for her drink. Sore hip, X-ray shows a fracture.",
        "Called to a patient who slid off her bed reaching for a drink. Hip X-ray: fracture. Ortho informed.",
    ):
        report = Report(narrative=narrative, unit=unit, occurred_on=today(), patient_reference="DEMO-0412")
        file_report(user=None, key=uuid.uuid4(), report=report, terms=terms, answers=answers)
