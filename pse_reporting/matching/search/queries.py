"""The public face of `matching.search`: what can be read."""

from pse_reporting.matching.search.index import Filters
from pse_reporting.matching.search.lesson_matching import answer_to, matching_lessons, told_term_ids
from pse_reporting.matching.search.lesson_search import search_lessons
from pse_reporting.matching.search.measure_words import MEASURE_WORDS
from pse_reporting.matching.search.similar import (
    Options,
    SimilarCase,
    SimilarCases,
    Timing,
    ballot_for,
    leading_cases,
    query_of,
    similar_to,
    similar_to_event,
)
from pse_reporting.matching.search.track_record import TrackRecord

__all__ = [
    "MEASURE_WORDS",
    "Filters",
    "Options",
    "SimilarCase",
    "SimilarCases",
    "Timing",
    "TrackRecord",
    "answer_to",
    "ballot_for",
    "leading_cases",
    "matching_lessons",
    "query_of",
    "search_lessons",
    "similar_to",
    "similar_to_event",
    "told_term_ids",
]
