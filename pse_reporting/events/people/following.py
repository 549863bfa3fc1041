"""Bringing an event's people into line with a `harm` or an `affected` that was given for the whole event."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError

from pse_reporting.events.harm import is_graded, is_worse, own_grade
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import SERIOUS_HARMS, Event, Harm, Person
from pse_reporting.events.people.first_people import first_person, role_for
from pse_reporting.events.people.grades import (
    grades_at_most,
    grades_coming_to,
    harm_of_person,
    persons_harm_to_act_on,
    without_bystanders,
)
from pse_reporting.events.people.patients import has_several_people

_REFUSAL_FOR_SEVERAL = {
    "harm": "This event has several people, and its harm is the worst of theirs. Change each person's harm.",
    "affected": "This event has several people. Change the role of each person instead.",
}


def require_one_person(event: Event, field: str) -> None:
    """With several, a value for the whole event would not say whom it is about."""
    if has_several_people(event):
        raise ValidationError({field: _REFUSAL_FOR_SEVERAL[field]}, code="several_people")


def follow_harm(event: Event, harm: str, *, is_officer: bool) -> None:
    """Its one person gets this harm. Of several, none stays worse."""
    people = _people_of(event)
    affected = without_bystanders(people)
    for person in people:
        is_the_one = affected == [person]
        grades = grades_coming_to(person, harm) if is_the_one else grades_at_most(person, harm)
        set_grades(person, grades, is_officer=is_officer)
        person.save()
    if not affected:
        _add_first_person(event, event.affected, harm)


def follow_affected(event: Event, affected: str) -> None:
    require_one_person(event, "affected")
    people = without_bystanders(_people_of(event))
    for person in people:
        was_a_patient = person.is_patient
        person.role = role_for(affected)
        if person.is_patient and not was_a_patient:
            person.reference = person.reference or event.report.patient_reference
        person.save()
    if not people:
        _add_first_person(event, affected, own_grade(event))


def lower_to_own_grade(event: Event) -> None:
    """An imported row's person was given the row's harm, which turns out to be a linked report's."""
    for person in _people_of(event):
        Person.objects.filter(pk=person.pk).update(**grades_at_most(person, own_grade(event)))
    stays_without_people = first_person(affected=event.affected, harm=own_grade(event)) is None
    if stays_without_people:
        only_the_harm = Person(physical_harm=own_grade(event))
        Person.objects.filter(event=event, **only_the_harm.details()).delete()


def set_grades(person: Person, grades: Mapping[str, str], *, is_officer: bool) -> None:
    """Without saving. When a manager lowers serious harm, the higher grade waits for an officer."""
    before = persons_harm_to_act_on(person)
    for name, grade in grades.items():
        setattr(person, name, grade)
    is_lowered = before in SERIOUS_HARMS and is_worse(before, than=harm_of_person(person))
    person.unaccepted_harm = before if is_lowered and not is_officer else ""


def has_a_lower_grade(event: Event) -> bool:
    """Whether that of any of its own people waits for an officer."""
    return any(person.unaccepted_harm for person in _people_of(event))


def hides_an_ungraded_person(event: Event) -> bool:
    """Whether one person's grade stands for the event while a patient has none, or anyone's is unknown."""
    people = _people_of(event)
    return len(people) > 1 and any(map(_needs_a_grade, people))


def _needs_a_grade(person: Person) -> bool:
    harm = harm_of_person(person)
    return not is_graded(harm) if person.is_patient else harm == Harm.UNKNOWN


def accept_lower_grades(event: Event) -> None:
    """Those of the event, and of all that are counted with it."""
    counted_together(event).update(unaccepted_harm="")
    Person.objects.filter(event__in=counted_together(event)).update(unaccepted_harm="")


def _people_of(event: Event) -> list[Person]:
    """As they are stored now, whatever was fetched with the event."""
    return list(Person.objects.filter(event=event))


def _add_first_person(event: Event, affected: str, harm: str) -> None:
    person = first_person(affected=affected, harm=harm)
    if person:
        person.event = event
        person.save()
