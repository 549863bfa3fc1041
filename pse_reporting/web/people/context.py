"""The people on an event's page and on the triage screen."""

from dataclasses import dataclass

from pse_reporting.events.models import Person
from pse_reporting.events.people.queries import count_other_events, details_in_words, may_be_reportable
from pse_reporting.reviews.triage.queries import OpenedEvent


@dataclass(frozen=True)
class ShownPerson:
    person: Person
    details: list[str]
    may_be_reportable: bool
    other_events: int


def people_shown(opened: OpenedEvent) -> list[ShownPerson]:
    """The event's own, and then those of the linked reports that the reader is shown."""
    scope = opened.scope
    people = [person for event in [opened.event, *opened.linked] for person in event.people.all()]
    overseen = [person for person in people if scope.oversees(person.event)]
    other_events = count_other_events(scope, opened.event, overseen)
    return [
        ShownPerson(person, details_in_words(person), may_be_reportable(person), other_events.get(person, 0))
        for person in people
    ]
