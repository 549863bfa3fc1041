"""The suggestions that count as an event's terms when it is routed."""

from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.models import Term
from similarity import Case

LIKELY = 0.5  # More likely than not.


def suggested_terms(case: Case, taxonomy: Catalogue, least_confidence: float) -> list[Term]:
    """The likeliest first."""
    confidences = {}
    for axis, by_code in case.suggested.items():
        for code, confidence in by_code.items():
            if confidence >= least_confidence:
                confidences[taxonomy.term(axis, code)] = confidence
    return sorted(confidences, key=lambda term: -confidences[term])
