"""The public face of `studies`: what can be done."""

from pse_reporting.studies.running import (
    close_study,
    count_as_votes,
    invite_raters,
    open_study,
    rate_pair,
    record_consensus,
    remove_rater,
)
from pse_reporting.studies.term_pairs import open_term_study

__all__ = [
    "close_study",
    "count_as_votes",
    "invite_raters",
    "open_study",
    "open_term_study",
    "rate_pair",
    "record_consensus",
    "remove_rater",
]
