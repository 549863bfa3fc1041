"""An event's people in an export: in plain columns where those can say it all, and otherwise as a list."""

import json
from dataclasses import dataclass

from pse_reporting.events.harm import own_grade
from pse_reporting.events.models import Event, Person
from pse_reporting.events.people.first_people import first_person, role_for
from pse_reporting.events.people.grades import harm_of_person
from pse_reporting.events.people.references import patient_references_among
from pse_reporting.exchange.column_mapping.joining import as_many_as_fit
from pse_reporting.exchange.column_mapping.people import as_listed
from pse_reporting.exchange.exports.stored_events import StoredEvent


@dataclass(frozen=True)
class PeopleCells:
    patient_reference: str
    age_band: str = ""
    sex: str = ""
    psychological_harm: str = ""
    days_off_work: str = ""
    listed: str = ""


def people_cells(stored: StoredEvent, *, has_all_its_reports: bool) -> PeopleCells:
    event = stored.event
    people = list(stored.people)
    reference = as_many_as_fit(patient_references_among(people, stored.reports[0].patient_reference))
    if not people:
        return PeopleCells(reference)
    if len(people) == 1 and _fits_the_columns(people[0], event, reference):
        person = people[0]
        days_off_work = "" if person.days_off_work is None else str(person.days_off_work)
        return PeopleCells(reference, person.age_band, person.sex, person.psychological_harm, days_off_work)
    if event.own_harm is not None and not has_all_its_reports:
        # The row's harm is that of a linked report which the file lacks. It must still be someone's.
        people.append(Person(role=role_for(event.affected), physical_harm=event.harm))
    return PeopleCells(reference, listed=json.dumps(as_listed(people), ensure_ascii=False))


def _fits_the_columns(person: Person, event: Event, reference: str) -> bool:
    """Whether an import would make the same person of them."""
    read_back = first_person(affected=event.affected, harm=own_grade(event), reference=reference)
    if read_back is None:
        return False
    return (
        person.role == read_back.role
        and person.reference == read_back.reference
        and person.physical_harm == harm_of_person(person)
        and person.unaccepted_harm == event.unaccepted_harm
    )
