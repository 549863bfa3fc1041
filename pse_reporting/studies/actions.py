"""The public face of `studies`: what can be done."""

from pse_reporting.studies.exporting import Table, export_random_labelings, export_ratings, export_results
from pse_reporting.studies.running import (
    close_study,
    count_as_votes,
    invite_raters,
    open_study,
    rate_pair,
    record_consensus,
    remove_rater,
)
from pse_reporting.studies.term_pairs import Timing, open_sampled_term_study, rate_against_the_clock

__all__ = [
    "Table",
    "Timing",
    "close_study",
    "count_as_votes",
    "export_random_labelings",
    "export_ratings",
    "export_results",
    "invite_raters",
    "open_sampled_term_study",
    "open_study",
    "rate_against_the_clock",
    "rate_pair",
    "record_consensus",
    "remove_rater",
]
