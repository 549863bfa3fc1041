"""The columns of a report file, as an export writes them and an import knows them."""

from collections.abc import Mapping

from ontology import Taxonomy
from ontology.text import squash
from pse_reporting.taxonomy.models import Term

# This lists an event's people, where one person's columns cannot say it all.
PEOPLE = "people_json"

AROSE_ON_UNIT = "arose_on_unit"
AROSE_IN_ORGANISATION = "arose_in_organisation"
TYPED_REFERENCES = "typed_references"

# Each field, with its other headings.
FIELDS = {
    "id": ("reference", "ref", "report id", "incident id", "incident number", "reference number"),
    "occurred_on": ("date", "event date", "incident date", "date of event"),
    "narrative": ("what happened", "description", "incident description", "details", "event description"),
    "occurred_at": ("time",),
    "approximate": (),
    "filed_on": ("reported on", "date reported"),
    "site": (),
    "unit": ("ward", "location", "department"),
    "kind": (),
    "affected": (),
    "harm": ("degree of harm", "level of harm", "actual harm", "physical harm"),
    "patient_reference": (),
    "person_age_band": (),
    "person_sex": (),
    "psychological_harm": (),
    "days_off_work": (),
    PEOPLE: (),
    "immediate_action": ("action taken",),
    "prevention": (),
    "later_actions": ("actions", "investigation actions"),
    "lesson": ("lessons", "lessons learned", "lessons learnt"),
    "officers_only": (),
    "public_reporter": (),
    "status": (),
    "actual_severity": (),
    "potential_severity": (),
    "likelihood": (),
    "duplicate_of": (),
    "set_aside": (),
    "closed_on": (),
    "legal_hold": (),
    "kept_from": (),
    "was_serious": (),
    "unaccepted_harm": (),
    "own_harm": (),
    "linked_terms": (),
    "removed_linked_terms": (),
    AROSE_ON_UNIT: (),
    AROSE_IN_ORGANISATION: (),
    TYPED_REFERENCES: (),
    "reporter": ("reporter name", "reporter's name", "reported by", "name of reporter"),
}
FIELD_PREFIX = "event_"
# This stands in `kept_from` on every row of which the person who exported it may not know.
NOT_SHOWN = "(not shown)"
# This stands in `own_harm`, where an empty cell means that it is the same as `harm`.
UNGRADED = "ungraded"


def term_key(term: Term) -> str:
    """How a column that is not an axis's own names a term."""
    return f"{term.axis.name}: {term.code}".replace(";", ",")


def labels_heading(axis: str) -> str:
    """The heading of the column that gives an axis's terms in words, beside their codes."""
    return f"{axis} (in words)"


def field_headings(taxonomy: Taxonomy) -> dict[str, str]:
    """Each field's heading. Where an axis has a field's name, the field takes a prefix."""
    axes = {squash(name) for name in taxonomy}
    headings = {}
    for field in FIELDS:
        headings[field] = FIELD_PREFIX + field if squash(field) in axes else field
    return headings


def known_columns(taxonomy: Taxonomy) -> Mapping[str, tuple[str, ...]]:
    """The heading of each field and axis, with its other headings."""
    known = {heading: FIELDS[field] for field, heading in field_headings(taxonomy).items()}
    for axis in taxonomy:
        known[axis] = ()
    return known
