"""Between the three answers that speak of one person, `affected`, `harm` and a reference, and people."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError

from pse_reporting.events.models import (
    Affected,
    Event,
    Person,
    PersonDetails,
    PersonRole,
    Report,
    ReportedPerson,
)
from pse_reporting.events.people.absence import may_be_reportable
from pse_reporting.events.people.grades import harm_of_people, is_harm, rank

_AFFECTED_ROLES = (PersonRole.PATIENT, PersonRole.STAFF, PersonRole.VISITOR)


def role_for(affected: str) -> str:
    return "" if affected == Affected.NOBODY else affected


def affected_among(people: Iterable[PersonDetails]) -> str:
    """An event's one word for several people: a patient comes first, and then staff."""
    roles = {person.role for person in people}
    return next((role.value for role in _AFFECTED_ROLES if role in roles), "")


def first_person(*, affected: str, harm: str, reference: str = "") -> Person | None:
    """An unsaved person, or None if the answers tell of no one."""
    if affected == Affected.NOBODY:
        tells_of_someone = bool(reference) or is_harm(harm)
    else:
        tells_of_someone = bool(affected or harm or reference)
    if not tells_of_someone:
        return None
    person = Person(role=role_for(affected), physical_harm=harm)
    # A report of harm to staff or a visitor may name a patient, who is someone else.
    if person.is_patient:
        person.reference = reference
    return person


def check_other_people(people: Iterable[ReportedPerson]) -> None:
    for person in people:
        if not person.role:
            raise ValidationError("Say whether the other person is a patient, staff, a visitor or a witness.")
        person.clean_fields(exclude=["report"])


def people_told_of(report: Report, others: Iterable[PersonDetails]) -> list[Person]:
    """The unsaved people with whom a report's event starts."""
    first = first_person(affected=report.affected, harm=report.harm, reference=report.patient_reference)
    people = [first] if first else []
    return people + [Person(**other.details()) for other in others]


def take_in_people(event: Event, people: Sequence[Person]) -> None:
    """Give a new event, which has only its first person's harm so far, what follows from them all."""
    event.harm = max(event.harm, harm_of_people(people), key=rank)
    event.affected = affected_among(people) or event.affected
    event.awaits_officer |= any(map(may_be_reportable, people))
