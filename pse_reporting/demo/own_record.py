"""The demo's defined harm levels, an assault on two people, and an ulcer that came in from a care home."""

import uuid
from collections.abc import Sequence
from dataclasses import replace

from pse_reporting.accounts.models import Unit, User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.demo import sources
from pse_reporting.demo.people import Cast
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import (
    Affected,
    AgeBand,
    CrossReference,
    Event,
    Harm,
    Identity,
    Kind,
    PersonRole,
    Report,
    ReportedPerson,
    Sex,
)
from pse_reporting.events.scales.editing import save_harm_levels
from pse_reporting.events.scales.in_use import STANDARD_SCALES
from pse_reporting.matching.text.event_readings import read_without_learning
from pse_reporting.reviews.places.cross_referencing import change_cross_references
from pse_reporting.reviews.places.origins import set_origin
from pse_reporting.reviews.triage.people import correct_person
from pse_reporting.taxonomy.models import Term

_PATIENT = "RH-204417"
_DEFINITIONS: dict[str, str] = {
    Harm.NONE: "Nobody was hurt or distressed.",
    Harm.MILD: "It needed first aid, a minor treatment or extra observation.",
    Harm.MODERATE: "It needed more treatment or a longer stay, and is not expected to last.",
    Harm.SEVERE: "It is permanent, or needed treatment to save a life.",
    Harm.DEATH: "The event may have contributed to a death.",
    Harm.UNKNOWN: "It is too soon to say.",
}


def fill_in_the_record(cast: Cast) -> None:
    """One patient comes in with the ulcer, and is later hurt in the assault."""
    _define_harm_levels()
    _admit_with_an_ulcer(cast.officer)
    _record_an_assault(cast)
    read_without_learning()


def _define_harm_levels() -> None:
    standard = STANDARD_SCALES.harm.values()
    levels = [replace(level, definition=_DEFINITIONS[level.grade]) for level in standard]
    save_harm_levels(administrator=OPERATOR, levels=levels)


def _admit_with_an_ulcer(officer: User) -> None:
    event = _file(
        "Admitted from Rose Court care home with a category 3 pressure ulcer on the sacrum, found at the "
        "first skin check. The transfer letter does not mention it. Photographed, dressed and referred.",
        Harm.MODERATE,
        code="ST27",
        days_ago=13,
    )
    set_origin(officer=officer, event=event, organisation="Rose Court care home", confirmed=True)


def _record_an_assault(cast: Cast) -> None:
    event = _file(
        "A confused patient hit out with a walking stick in the day room, and bruised another patient's arm. "
        "The healthcare assistant who stepped between them was pushed over and broke her wrist.",
        Harm.MILD,
        code="ST81",
        days_ago=10,
        other_people=[ReportedPerson(role=PersonRole.STAFF, physical_harm=Harm.MODERATE)],
    )
    patient, assistant = event.people.all()
    about_the_patient = {"age_band": AgeBand.FROM_85, "sex": Sex.MALE, "psychological_harm": Harm.MILD}
    correct_person(user=cast.manager, person=patient, changes=about_the_patient)
    about_the_assistant = {"age_band": AgeBand.ADULT, "sex": Sex.FEMALE, "days_off_work": 9}
    correct_person(user=cast.manager, person=assistant, changes=about_the_assistant)
    complaint = CrossReference(type=CrossReference.Type.COMPLAINT, reference="C-0412")
    change_cross_references(user=cast.officer, event=event, add=[complaint])


def _file(
    narrative: str, harm: str, *, code: str, days_ago: int, other_people: Sequence[ReportedPerson] = ()
) -> Event:
    day = sources.days_ago(days_ago)
    report = Report(
        narrative=narrative,
        harm=harm,
        kind=Kind.INCIDENT,
        affected=Affected.PATIENT,
        patient_reference=_PATIENT,
        unit=Unit.objects.get(name="Birch ward"),
        occurred_on=day,
        filed_on=day,
        identity=Identity.ANONYMOUS,
    )
    terms = [Term.objects.get(code=code)]
    file_report(user=None, key=uuid.uuid4(), report=report, terms=terms, other_people=other_people)
    return report.event
