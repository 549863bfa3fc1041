"""The people on an event's page and on the triage screen."""

from collections.abc import Iterable
from dataclasses import dataclass

from pse_reporting.events.models import Event, Person
from pse_reporting.events.people.queries import count_other_events, details_in_words, may_be_reportable
from pse_reporting.events.queries import Scope, ShownReport


@dataclass(frozen=True)
class ShownPerson:
    person: Person
    details: list[str]
    may_be_reportable: bool
    other_events: int


def people_shown(scope: Scope, event: Event, reports: Iterable[ShownReport]) -> list[ShownPerson]:
    """The event's own, and then those of the linked reports that the reader is shown."""
    event_ids = [shown.report.event_id for shown in reports]
    people = list(Person.objects.filter(event__in=event_ids).select_related("event"))
    people.sort(key=lambda person: event_ids.index(person.event_id))
    overseen = [person for person in people if scope.oversees(person.event)]
    other_events = count_other_events(scope, event, overseen)
    return [
        ShownPerson(person, details_in_words(person), may_be_reportable(person), other_events.get(person, 0))
        for person in people
    ]
