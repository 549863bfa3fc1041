"""Choosing an expert review's pairs of cases, and freezing their scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import kept_from_managers, scope_of
from pse_reporting.matching.search.index import Filters, Index, current_index
from pse_reporting.matching.search.measure_words import MEASURE_WORDS
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.studies.models import Pair
from similarity import NARRATIVE, Measure
from similarity.agreement import sample_for_review
from similarity.space import Integers


@dataclass(frozen=True)
class Method:
    """A way of ranking cases that a study can put to the test."""

    label: str
    explanation: str
    options: Options


def _all_methods() -> dict[str, Method]:
    methods = {
        "usual": Method(
            "The usual ranking", "Tags, suggestions and the text, with the learned weights.", Options()
        ),
        "narrative": Method("The text alone", "No tag counts.", Options(axes=[NARRATIVE])),
    }
    for measure in Measure:
        options = Options(measure=measure, terms_only=True)
        methods[measure.value] = Method(*MEASURE_WORDS[measure], options)
    return methods


METHODS = _all_methods()


def sample_pairs(officer: User, query: Event, methods: Sequence[str], axes: Sequence[str]) -> list[Pair]:
    """Unsaved pairs of the query with a sample of cases, each with its score by every method."""
    case = case_of_event(query)
    index = current_index()
    rows = _rows_fit_for_raters(index, officer, query)

    searches = [start_search(index.cases, case, _options_of(method, axes)) for method in methods]
    scores = np.column_stack([search.scores(rows) for search in searches])
    chosen = sample_for_review(scores, np.random.default_rng())
    usual_matches = start_search(index.cases, case, Options()).matches(rows[chosen])

    return [
        Pair(
            query=query,
            match_id=index.event_id(match.case),
            scores=dict(zip(methods, own_scores, strict=True)),
            axis_scores=match.axes,
        )
        for match, own_scores in zip(usual_matches, scores[chosen].tolist(), strict=True)
    ]


def _rows_fit_for_raters(index: Index, officer: User, query: Event) -> Integers:
    allowed = index.allowed(scope_of(officer).as_officer(), Filters())
    # A rater may be the very manager that a report was kept from.
    kept_back = kept_from_managers().values_list("pk", flat=True)
    allowed[index.rows_of([query.pk, *kept_back])] = False
    return np.flatnonzero(allowed)


def _options_of(method: str, axes: Sequence[str]) -> Options:
    """A method is limited to the study's axes, unless it names its own."""
    options = METHODS[method].options
    return options if options.axes else replace(options, axes=axes)
