"""The public face of `studies`: what can be read."""

from pse_reporting.studies.access import (
    closed_studies_run_by,
    invitations,
    pairs_in_order,
    places_as_rater,
    research_is_on,
    studies_run_by,
)
from pse_reporting.studies.charts import chance_chart, scatter_points
from pse_reporting.studies.progress import blind_pair, first_unrated_position, raters_with_progress
from pse_reporting.studies.results import case_results, disputed_pairs, ratings_of
from pse_reporting.studies.sampling import METHODS
from pse_reporting.studies.term_pairs import FEWEST_PAIRS, SCALE, TermPair
from pse_reporting.studies.term_results import term_results

__all__ = [
    "FEWEST_PAIRS",
    "METHODS",
    "SCALE",
    "TermPair",
    "blind_pair",
    "case_results",
    "chance_chart",
    "closed_studies_run_by",
    "disputed_pairs",
    "first_unrated_position",
    "invitations",
    "pairs_in_order",
    "places_as_rater",
    "raters_with_progress",
    "ratings_of",
    "research_is_on",
    "scatter_points",
    "studies_run_by",
    "term_results",
]
