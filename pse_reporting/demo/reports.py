"""Filing the demo's model-written reports, and publishing its lessons."""

import random
import uuid
from collections.abc import Iterator
from datetime import date, timedelta
from importlib.resources import files

from django.utils import timezone

from ontology.tables import Row, read_table
from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.audit.models import Entry
from pse_reporting.events.changes import CHANGES
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Event, Identity, Report, Status
from pse_reporting.events.tagging import retag_event
from pse_reporting.jobs import counters
from pse_reporting.jobs.models import Job
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.follow_up_questions import questions_for
from pse_reporting.taxonomy.models import Term

_DAYS_STILL_OPEN = 14
_DATA = files("pse_reporting.demo") / "data"


def _file(row: Row, unit: Unit, users: dict[str, User], chance: random.Random) -> Event:
    identity = chance.choices(Identity.values, weights=[5, 2, 3])[0]
    answers = ("kind", "affected", "harm", "narrative", "immediate_action", "prevention")
    report = Report(
        occurred_on=_day(row),
        filed_on=_day(row),
        unit=unit,
        identity=identity,
        **{a: row[a] for a in answers},
    )
    terms, asked = _terms(row), catalogue().reporter_axes()
    if int(row["days_ago"]) < 60 and not row["lesson"] and chance.random() < 0.2:
        terms = []  # busy people do not tag
    file_report(
        user=users["nurse"] if chance.random() < 0.03 else None,
        name=f"A colleague on {unit.name}",
        key=uuid.uuid4(),
        report=report,
        terms=[term for term in terms if term.axis in asked],
    )
    if reviewed := [term for term in terms if term.axis not in asked]:
        retag_event(user=users["officer"], event=report.event, add=reviewed)
        reviewed_at = timezone.now() - timedelta(days=max(int(row["days_ago"]) - 3, 0))
        Entry.objects.filter(subject_type="events.event", subject_id=str(report.event_id)).update(
            at=reviewed_at
        )
    if int(row["days_ago"]) > _DAYS_STILL_OPEN:  # as if the team had dealt with it at the time
        triaged = _day(row) + timedelta(days=chance.choice([0, 1, 1, 2, 3, 6]))
        closed = min(today(), triaged + timedelta(days=chance.choice([0, 0, 1, 5, 12, 30])))
        Event.objects.filter(pk=report.event_id).update(
            status=Status.CLOSED, triaged_on=triaged, closed_on=closed
        )
        Job.objects.update_or_create(name="routing", defaults={"done": counters.value(CHANGES)})
    return report.event


def _file_a_duplicate(units: dict[str, Unit]) -> None:
    for text in (
        "Bed 6 slid off the edge of the bed reaching for her drink. Sore hip, X-ray shows a fracture.",
        "Called to a patient who slid off her bed reaching for a drink. Hip X-ray: fracture. Ortho informed.",
    ):
        report = Report(
            narrative=text, unit=units["Alder ward"], occurred_on=today(), patient_reference="DEMO-0412"
        )
        terms = list(Term.objects.filter(code="ST13"))
        answers = {question: question.choices[1] for question in questions_for(terms)}
        file_report(user=None, key=uuid.uuid4(), report=report, terms=terms, answers=answers)


def _rows(prefix: str) -> Iterator[Row]:
    for path in sorted(_DATA.iterdir(), key=lambda path: path.name):
        if path.name.startswith(prefix):
            yield from read_table(path.read_bytes(), {"days_ago": ()}, ["days_ago"]).rows


def _day(row: Row) -> date:
    return today() - timedelta(days=int(row["days_ago"]))


def _terms(row: Row) -> list[Term]:
    return [term for term in catalogue().terms.values() if term.code in row.list("terms")]
