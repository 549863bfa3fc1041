"""The public face of `studies`: what can be read."""

from pse_reporting.studies.access import invitations, pairs_in_order, studies_run_by
from pse_reporting.studies.results import Results, gold_standard, ratings_of, results
from pse_reporting.studies.sampling import METHODS
from pse_reporting.studies.term_pairs import SCALE, TermPair, sample_term_pairs
from pse_reporting.studies.term_results import term_results

__all__ = [
    "METHODS",
    "SCALE",
    "Results",
    "TermPair",
    "gold_standard",
    "invitations",
    "pairs_in_order",
    "ratings_of",
    "results",
    "sample_term_pairs",
    "studies_run_by",
    "term_results",
]
