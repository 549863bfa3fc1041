"""The columns of a report file, and reading the terms in a row."""

from collections.abc import Mapping

from ontology import Taxonomy
from ontology.tables import Problem, Row
from ontology.text import squash
from pse_reporting.limits import TERMS_AN_EVENT
from pse_reporting.taxonomy.models import Term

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
    "harm": ("degree of harm", "level of harm", "actual harm"),
    "patient_reference": (),
    "immediate_action": ("action taken",),
    "prevention": (),
    "later_actions": ("actions", "investigation actions"),
    "lesson": ("lessons", "lessons learned", "lessons learnt"),
    "officers_only": (),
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
    "reporter": ("reporter name", "reporter's name", "reported by", "name of reporter"),
}
NOT_SHOWN = "(not shown)"  # in `kept_from`, on every row whose reader may not know
UNGRADED = "ungraded"  # in `own_harm`, where an empty cell means that it is the same as `harm`


def term_key(term: Term) -> str:
    """How a column that is not an axis's own names a term."""
    return f"{term.axis.name}: {term.code}".replace(";", ",")


def headings(taxonomy: Taxonomy) -> dict[str, str]:
    """Each field's heading. Where an axis has a field's name, the field takes a prefix."""
    axes = set(map(squash, taxonomy))
    return {field: f"event_{field}" if squash(field) in axes else field for field in FIELDS}


def known_columns(taxonomy: Taxonomy) -> Mapping[str, tuple[str, ...]]:
    return {heading: FIELDS[field] for field, heading in headings(taxonomy).items()} | dict.fromkeys(
        taxonomy, ()
    )


def read_tags(row: Row, taxonomy: Taxonomy, problems: list[Problem]) -> dict[str, list[str]]:
    tags: dict[str, list[str]] = {}
    for name, axis in taxonomy.items():
        # A whole cell can be a label that contains ";", or "N/A" for no term at all.
        whole = axis.named(row[name])
        for item in [row[name]] if whole else row.list(name) if row.value(name) else []:
            found = axis.named(item)
            if not found and all(len(axis.named(part.strip())) == 1 for part in item.split(",")):
                found = [axis.named(part.strip())[0] for part in item.split(",")]
            elif len(found) != 1:
                message = (
                    "names several terms. Give the code" if found else "is not a code or label on this axis"
                )
                problems.append(Problem(row.number, name, f"“{item[:100]}” {message}."))
            tags[name] = list(dict.fromkeys([*tags.get(name, []), *(term.code for term in found)]))
    if sum(map(len, tags.values())) > TERMS_AN_EVENT:
        problems.append(Problem(row.number, "", f"A row can have at most {TERMS_AN_EVENT} terms."))
    return tags
