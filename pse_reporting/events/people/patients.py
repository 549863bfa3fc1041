"""The patients of an event and of the reports that are linked to it, each once. Candour is owed to these."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Q

from pse_reporting.events.harm import harm_to_act_on, is_worse, worst
from pse_reporting.events.models import Affected, Event, Harm, Person
from pse_reporting.events.people.grades import persons_harm_to_act_on, without_bystanders
from pse_reporting.events.people.references import known_reference


@dataclass
class _Individual:
    """One human being, of whom several reports may tell."""

    person: Person  # The counted event's own row, where it has one.
    harm: str
    also_told_as: list[Person] = field(default_factory=list)  # The rows of the other reports.


def harmed_patients(event: Event, least: str = Harm.MODERATE) -> list[Person]:
    """Those with this physical or psychological harm or worse, a lower grade that is not yet accepted aside.

    One of whom only a linked report tells has that report as their `event`.
    """
    patients = _patients(event, _people_with_linked(event))
    return [patient.person for patient in patients if not is_worse(least, than=patient.harm)]


def rows_of_each_patient(event: Event) -> dict[Person, list[Person]]:
    """For each patient, as `harmed_patients` gives them, their row in every report that tells of them."""
    patients = _patients(event, _people_with_linked(event))
    return {patient.person: [patient.person, *patient.also_told_as] for patient in patients}


def harm_to_patients(event: Event) -> str | None:
    """The worst harm to act on among its patients. None if it is known to have had no patient."""
    people = _people_with_linked(event)
    if not people:
        return harm_to_act_on(event) if event.affected in ("", Affected.PATIENT) else None
    harms = [patient.harm for patient in _patients(event, people)]
    return worst(*harms) if harms else None


def has_several_people(event: Event) -> bool:
    """Whether one grade could not speak for them all. A linked report may tell of someone else."""
    people = without_bystanders(_people_with_linked(event))
    return len(_individuals(event, people)) > 1


def _people_with_linked(event: Event) -> list[Person]:
    linked = Event.objects.filter(duplicate_of=event)
    return list(Person.objects.filter(Q(event=event) | Q(event__in=linked)).select_related("event"))


def _patients(event: Event, people: list[Person]) -> list[_Individual]:
    affected = [person for person in people if person.event.affected != Affected.NOBODY]
    return [individual for individual in _individuals(event, affected) if individual.person.is_patient]


def _individuals(event: Event, people: list[Person]) -> list[_Individual]:
    people_by_event: dict[int, list[Person]] = defaultdict(list)
    for person in people:
        people_by_event[person.event_id].append(person)
    own_people = people_by_event.pop(event.pk, [])
    individuals: list[_Individual] = []
    for people_of_one_report in [own_people, *people_by_event.values()]:
        _add_report(people_of_one_report, individuals)
    return individuals


def _add_report(people: list[Person], individuals: list[_Individual]) -> None:
    """Two people of one report are never the same individual."""
    unmatched = list(individuals)
    # Those with a reference go first, so that nobody without one takes their match.
    for person in sorted(people, key=lambda person: not known_reference(person)):
        harm = persons_harm_to_act_on(person)
        same = _same_as(person, unmatched)
        if same:
            same.harm = worst(same.harm, harm)
            same.also_told_as.append(person)
            unmatched.remove(same)
        else:
            individuals.append(_Individual(person, harm))


def _same_as(person: Person, candidates: list[_Individual]) -> _Individual | None:
    possible = [candidate for candidate in candidates if _may_be_the_same(person, candidate.person)]
    reference = known_reference(person)

    def likeness(candidate: _Individual) -> tuple[bool, bool]:
        has_the_reference = bool(reference) and known_reference(candidate.person) == reference
        return has_the_reference, candidate.person.is_patient

    return max(possible, key=likeness, default=None)


def _may_be_the_same(one: Person, other: Person) -> bool:
    if one.role and other.role and one.role != other.role:
        return False
    if known_reference(one) and known_reference(other):
        return known_reference(one) == known_reference(other)
    return True
