"""HL7's own categories of adverse event, for the starter terms that they fit."""

from ontology.taxonomy_csv import SAFETY_TARGET
from pse_reporting.events.models import Event
from pse_reporting.taxonomy.catalogue import catalogue

SYSTEM = "http://terminology.hl7.org/CodeSystem/adverse-event-category"

# Each also fits the terms under its own. HL7 has no category for a fall, an ulcer or most other events.
_CATEGORY_BY_CODE = {
    "ST02": "incorrect-prescribing-information",
    "ST03": "product-use-error",
    "ST04": "product-use-error",
    "ST05": "wrong-dose",
    "ST06": "product-use-error",
    "ST10": "wrong-rate",
    "ST24": "wrong-route-of-administration",
    "ST88": "unsafe-physical-environment",
}


def hl7_categories(event: Event) -> list[dict[str, object]]:
    categories = {_CATEGORY_BY_CODE[code] for code in _starter_codes(event) if code in _CATEGORY_BY_CODE}
    return [{"coding": [{"system": SYSTEM, "code": category}]} for category in sorted(categories)]


def _starter_codes(event: Event) -> set[str]:
    """Those of its terms and all above them. A term that has been merged still says what it said."""
    terms = catalogue()
    codes: set[str] = set()
    for term_id in event.term_ids():
        term = terms.terms[term_id]
        if term.axis.name == SAFETY_TARGET:
            axis = terms.graph[SAFETY_TARGET]
            codes |= {term.code, *axis.ancestors(axis.current(term.code))}
    return codes
