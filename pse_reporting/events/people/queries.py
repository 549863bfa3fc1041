"""The public face of `events.people`: what can be read. `reviews.triage` has the steps that change them."""

from pse_reporting.events.people.absence import may_be_reportable
from pse_reporting.events.people.grades import harm_of_person, without_bystanders
from pse_reporting.events.people.patients import harm_to_patients, harmed_patients
from pse_reporting.events.people.references import count_other_events, other_events_of

__all__ = [
    "count_other_events",
    "harm_of_person",
    "harm_to_patients",
    "harmed_patients",
    "may_be_reportable",
    "other_events_of",
    "without_bystanders",
]
