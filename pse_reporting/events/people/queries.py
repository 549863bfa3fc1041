"""The public face of `events.people`: what can be read. `reviews.triage` has the steps that change them."""

from pse_reporting.events.people.absence import may_be_reportable
from pse_reporting.events.people.grades import harm_of_person
from pse_reporting.events.people.patients import harm_to_patients, harmed_patients, has_several_people
from pse_reporting.events.people.references import count_other_events, other_events_of
from pse_reporting.events.people.wording import details_in_words, person_in_words

__all__ = [
    "count_other_events",
    "details_in_words",
    "harm_of_person",
    "harm_to_patients",
    "harmed_patients",
    "has_several_people",
    "may_be_reportable",
    "other_events_of",
    "person_in_words",
]
