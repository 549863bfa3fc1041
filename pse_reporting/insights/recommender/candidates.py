"""Everything that could be recommended for some events, before it is ranked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum

from django.db.models import prefetch_related_objects
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from ontology import AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Lesson
from pse_reporting.insights.recommender.features import Remedy, key_of
from pse_reporting.reviews.corrective_actions.precedents import tried_after
from pse_reporting.reviews.corrective_actions.recurrences import events_since
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term

# What is to be done must fit in the title of a corrective action.
LONGEST_TO_DO = 300


class RecommendationKind(StrEnum):
    CORRECTIVE_ACTION = "action"
    LESSON = "lesson"
    KIND_OF_FIX = "kind of fix"
    ADVICE = "advice"


@dataclass(frozen=True)
class Recommendation:
    """An earlier corrective action, a lesson, a kind of fix, or a term's general advice."""

    kind: RecommendationKind
    key: str
    title: str
    source: Remedy  # For general advice, this is the term that gives it.
    events: list[Event] = field(default_factory=list)  # These are the similar events that it followed.
    came_back: int = 0  # This many such events have been reported since it was done.

    @property
    def to_do(self) -> str:
        """A lesson's title may tell of a failure, so what it offers to do is what helped."""
        text = self.source.what_helped if isinstance(self.source, Lesson) else self.title
        return Truncator(text).chars(LONGEST_TO_DO)

    @property
    def grounds(self) -> str:
        """Such as "Lesson, after 2 similar events; result not measured"."""
        count = len(self.events)
        grounds = f"{self.kind.capitalize()}, after {count} similar event{pluralize(count)}"
        if self.kind == RecommendationKind.CORRECTIVE_ACTION:
            return grounds
        return f"{grounds}; result not measured"

    @property
    def event_ids(self) -> list[int]:
        return [event.pk for event in self.events]

    @property
    def day_after_it_was_done(self) -> date | None:
        if isinstance(self.source, Action) and self.source.done_on:
            return self.source.done_on + timedelta(days=1)
        return None

    @property
    def was_done(self) -> bool:
        return self.day_after_it_was_done is not None


def find_candidates(
    user: User, subjects: list[Term], similar: Sequence[Event], review: Review | None
) -> list[Recommendation]:
    """`subjects` say what went wrong. The corrective actions of `review` itself are left out."""
    return [
        *_earlier_corrective_actions(user, subjects, similar, review),
        *_lessons_and_kinds_of_fix(similar),
        *_general_advice(subjects),
    ]


def _earlier_corrective_actions(
    user: User, subjects: list[Term], similar: Sequence[Event], review: Review | None
) -> list[Recommendation]:
    taxonomy = catalogue()
    related_terms = _with_ancestors_and_descendants(subjects, taxonomy)
    tried = [each for each in tried_after(user, similar, related_terms) if each.review != review]
    prefetch_related_objects(tried, "terms", "units", "review__events__reports")
    relevant = [each for each in tried if _could_be_aimed_at(each, related_terms, taxonomy)]
    events_since_by_id = events_since(relevant, user)

    candidates = []
    for corrective_action in relevant:
        reviewed_events = corrective_action.review.events.all()
        similar_ones_first = sorted(reviewed_events, key=lambda event: event not in similar)
        candidates.append(
            Recommendation(
                kind=RecommendationKind.CORRECTIVE_ACTION,
                key=key_of(corrective_action),
                title=corrective_action.title,
                source=corrective_action,
                events=similar_ones_first,
                came_back=events_since_by_id[corrective_action.pk],
            )
        )
    return candidates


def _with_ancestors_and_descendants(terms: list[Term], taxonomy: Catalogue) -> set[Term]:
    related: set[Term] = set()
    for term in terms:
        related.update(taxonomy.ancestors(term))
        related.update(taxonomy.terms[term_id] for term_id in taxonomy.descendant_ids(term))
    return related


def _could_be_aimed_at(corrective_action: Action, terms: set[Term], taxonomy: Catalogue) -> bool:
    """An event can be alike in its circumstances, while what was done after it was against something else."""
    aims = {taxonomy.current(term.pk) for term in corrective_action.terms.all()}
    if not aims or not terms:
        return True
    return not aims.isdisjoint(terms)


def _lessons_and_kinds_of_fix(similar: Sequence[Event]) -> list[Recommendation]:
    taxonomy = catalogue()
    events_by_remedy: defaultdict[Lesson | Term, list[Event]] = defaultdict(list)
    for event in similar:
        for lesson in event.lessons.all():
            events_by_remedy[lesson].append(event)
        distinct_terms = dict.fromkeys(taxonomy.current(term_id) for term_id in event.term_ids())
        for term in distinct_terms:
            if term.axis.kind == AxisKind.REMEDY:
                events_by_remedy[term].append(event)

    candidates = []
    for remedy, events in events_by_remedy.items():
        kind = RecommendationKind.LESSON if isinstance(remedy, Lesson) else RecommendationKind.KIND_OF_FIX
        candidates.append(Recommendation(kind, key_of(remedy), str(remedy), remedy, events))
    return candidates


def _general_advice(subjects: list[Term]) -> list[Recommendation]:
    taxonomy = catalogue()
    term_by_advice = {}
    for term in subjects:
        for advice in taxonomy.solutions(term):
            term_by_advice[advice] = term
    return [
        Recommendation(RecommendationKind.ADVICE, f"advice {number}", advice, term)
        for number, (advice, term) in enumerate(term_by_advice.items())
    ]
