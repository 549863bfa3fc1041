"""One ranked list of what to do about some events."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from django.db.models import prefetch_related_objects

from ontology import AxisKind
from ontology.text import squash
from patterns.recommending import choose
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.insights.recommender.candidates import Recommendation, RecommendationKind, find_candidates
from pse_reporting.insights.recommender.scoring import score_candidates
from pse_reporting.limits import EVENTS_SEARCHED_FROM
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.reviews.corrective_actions.precedents import cases_like
from pse_reporting.reviews.investigations.listing import events_with_reports
from pse_reporting.reviews.models import Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

# What was really done here comes first, and what is too vague to do comes last.
_PLACE_OF_KIND = {
    RecommendationKind.CORRECTIVE_ACTION: 0,
    RecommendationKind.LESSON: 0,
    RecommendationKind.ADVICE: 1,
    RecommendationKind.KIND_OF_FIX: 2,
}
_MOST_SHOWN = 8
_MOST_OF_A_KIND = 3
_NEWEST_EVENTS_OF_A_REVIEW = 5
_LEAST_CONFIDENCE_IN_A_SUBJECT = 0.5


def recommend(
    user: User, terms: Mapping[int, float], similar: Sequence[Event], review: Review | None = None
) -> list[Recommendation]:
    """What to do about an event, the best first.

    `terms` are the confidence in each of its terms, by id. `similar` must be events that the user may see.
    What the `review` has planned already is left out.
    """
    confidences = _without_kinds_of_fix(terms)
    subjects = _likely_subjects(confidences) or _subjects_of_most(similar)
    guesses = _guessed_subjects(confidences)
    for subject in subjects:
        confidences[subject.pk] = 1

    candidates = find_candidates(user, subjects, guesses, similar, review)
    candidates = _one_for_each_thing_to_do(candidates)
    if review:
        candidates = _without_those_planned_by(review, candidates)

    scores = score_candidates(confidences, candidates)
    best_first = choose(scores, top=len(candidates), conflicts=_overlapping_kinds_of_fix(candidates))
    ranked = [candidates[position] for position in best_first]
    shown = _shortened(sorted(ranked, key=lambda each: _PLACE_OF_KIND[each.kind]))
    prefetch_related_objects([event for each in shown for event in each.events], "reports")
    return shown


def recommend_for_event(user: User, event: Event) -> list[Recommendation]:
    return recommend(user, terms_of([event]), cases_like(user, [event]))


def recommend_for_review(user: User, review: Review) -> list[Recommendation]:
    events = events_with_reports(review)[:_NEWEST_EVENTS_OF_A_REVIEW]
    distinct_events = dict.fromkeys([*events, *cases_like(user, events[:EVENTS_SEARCHED_FROM])])
    return recommend(user, terms_of(events), list(distinct_events), review)


def terms_of(events: Collection[Event]) -> dict[int, float]:
    """The highest confidence that any of the events has in each confirmed or suggested term, by its id."""
    term_ids = catalogue().ids
    highest: dict[int, float] = {}
    for event in events:
        for axis, confidences in case_of_event(event).terms().items():
            for code, confidence in confidences.items():
                term_id = term_ids[axis, code]
                highest[term_id] = max(confidence, highest.get(term_id, 0))
    return highest


def _without_kinds_of_fix(confidences: Mapping[int, float]) -> dict[int, float]:
    taxonomy = catalogue()
    return {
        term_id: confidence
        for term_id, confidence in confidences.items()
        if taxonomy.terms[term_id].axis.kind != AxisKind.REMEDY
    }


def _likely_subjects(confidences: Mapping[int, float]) -> list[Term]:
    taxonomy = catalogue()
    subjects = []
    for term_id, confidence in confidences.items():
        is_subject = taxonomy.terms[term_id].axis.kind == AxisKind.SUBJECT
        if is_subject and confidence >= _LEAST_CONFIDENCE_IN_A_SUBJECT:
            subjects.append(taxonomy.current(term_id))
    return subjects


def _guessed_subjects(confidences: Mapping[int, float]) -> list[Term]:
    """A confirmed term has a confidence of 1."""
    taxonomy = catalogue()
    guessed = [taxonomy.current(term_id) for term_id, confidence in confidences.items() if confidence < 1]
    return [term for term in guessed if term.axis.kind == AxisKind.SUBJECT]


def _subjects_of_most(events: Sequence[Event]) -> list[Term]:
    """The terms for what went wrong that at least half of the events have."""
    taxonomy = catalogue()
    prefetch_related_objects(events, "annotations")
    counts = Counter[Term]()
    for event in events:
        terms = {taxonomy.current(term_id) for term_id in event.term_ids()}
        counts.update(term for term in terms if term.axis.kind == AxisKind.SUBJECT)
    return [term for term, count in counts.items() if count >= len(events) / 2]


def _one_for_each_thing_to_do(candidates: list[Recommendation]) -> list[Recommendation]:
    """A corrective action that was carried out says more than a copy of it, so it is the one kept."""
    done_first = sorted(candidates, key=lambda candidate: not candidate.was_done)
    by_wording: dict[str, Recommendation] = {}
    for candidate in done_first:
        by_wording.setdefault(candidate.wording, candidate)
    return list(by_wording.values())


def _without_those_planned_by(review: Review, candidates: list[Recommendation]) -> list[Recommendation]:
    """One that was carried out before stays, because the review should know what became of it."""
    planned = {squash(action.title) for action in review.actions.all()}
    return [each for each in candidates if each.was_done or each.wording not in planned]


def _overlapping_kinds_of_fix(candidates: list[Recommendation]) -> list[tuple[int, int]]:
    """The positions of each two kinds of fix of which one is under the other, and so says the same."""
    taxonomy = catalogue()
    lineages: dict[int, list[Term]] = {}
    for position, candidate in enumerate(candidates):
        if candidate.kind == RecommendationKind.KIND_OF_FIX and isinstance(candidate.source, Term):
            lineages[position] = list(taxonomy.ancestors(candidate.source))

    pairs = []
    for position, (_, *broader_terms) in lineages.items():
        for other_position, (other_term, *_) in lineages.items():
            if other_term in broader_terms:
                pairs.append((position, other_position))
    return pairs


def _shortened(ranked: list[Recommendation]) -> list[Recommendation]:
    """No earlier corrective action is cut, because one that failed is worth knowing of."""
    shown: list[Recommendation] = []
    count_by_kind = Counter[RecommendationKind]()
    for recommendation in ranked:
        count_by_kind[recommendation.kind] += 1
        has_room = len(shown) < _MOST_SHOWN and count_by_kind[recommendation.kind] <= _MOST_OF_A_KIND
        if has_room or recommendation.kind == RecommendationKind.CORRECTIVE_ACTION:
            shown.append(recommendation)
    return shown
