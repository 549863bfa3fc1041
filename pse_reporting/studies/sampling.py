"""Choosing a study's pairs, and freezing their scores."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import kept_from_managers, scope_of
from pse_reporting.matching.search.index import Filters, current_index
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.studies.models import Pair
from similarity import NARRATIVE, Measure
from similarity.agreement import sample_for_review

METHODS = {
    "usual": ("The usual ranking: terms, suggestions, narrative and learned weights", Options()),
    "narrative": ("The narrative alone", Options(axes=[NARRATIVE])),
    **{
        measure.value: (f"Confirmed terms, by {measure}", Options(measure=measure, terms_only=True))
        for measure in Measure
    },
}


def sample_pairs(officer: User, query: Event, methods: Sequence[str], axes: Sequence[str]) -> list[Pair]:
    case, index = case_of_event(query), current_index()
    allowed = index.allowed(scope_of(officer).as_officer(), Filters())
    # A rater may be the very manager that a report was kept from.
    kept_back = kept_from_managers().values_list("pk", flat=True)
    allowed[index.rows_of([query.pk, *kept_back])] = False
    rows = np.flatnonzero(allowed)
    options = [METHODS[method][1] for method in methods]
    searches = [start_search(index, case, replace(each, axes=each.axes or axes)) for each in options]
    scores = np.column_stack([search.scores(rows) for search in searches])
    chosen = sample_for_review(scores, np.random.default_rng())
    usual = start_search(index, case, Options()).matches(rows[chosen])
    return [
        Pair(
            query=query,
            match_id=index.event_id(match.case),
            scores=dict(zip(methods, own, strict=True)),
            axis_scores=match.axes,
        )
        for match, own in zip(usual, scores[chosen].tolist(), strict=True)
    ]
