"""Telling the terms that say how something went wrong from those that only say what was involved."""

from collections.abc import Collection, Iterable

from ontology import AxisKind
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.models import Term

# The starter taxonomy's terms for a medicine or a device, each of which can fail in many unrelated ways.
_CODES_OF_THINGS = frozenset(
    {
        "ST18",  # High-risk medicines
        "ST19",  # Insulin
        "ST20",  # Anticoagulants
        "ST21",  # Opioids
        "ST22",  # Chemotherapy
        "ST23",  # Antibiotics
        "ST65",  # Lines and tubes
        "ST68",  # Devices and equipment
        "ST69",  # Infusion pumps
        "ST72",  # IT systems
        "ST74",  # Oxygen and medical gases
    }
)


def names_a_thing(term: Term) -> bool:
    return term.axis.kind == AxisKind.SUBJECT and term.code in _CODES_OF_THINGS


def failures_among(terms: Iterable[Term]) -> set[Term]:
    return {term for term in terms if term.axis.kind == AxisKind.SUBJECT and not names_a_thing(term)}


def with_ancestors_and_descendants(terms: Iterable[Term], taxonomy: Catalogue) -> set[Term]:
    """All that could be a broader or a narrower name for one of the terms."""
    related: set[Term] = set()
    for term in terms:
        related.update(taxonomy.ancestors(term))
        related.update(taxonomy.terms[term_id] for term_id in taxonomy.descendant_ids(term))
    return related


def worth_advising_on(terms: Collection[Term], taxonomy: Catalogue) -> list[Term]:
    """A medicine's or a device's advice is against any of its failures, so a known failure's replaces it."""
    if any(taxonomy.solutions(failure) for failure in failures_among(terms)):
        return [term for term in terms if not names_a_thing(term)]
    return list(terms)
