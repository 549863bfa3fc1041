"""Everything that could be recommended for some events, before it is ranked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property
from itertools import chain

from django.db.models import Prefetch, prefetch_related_objects
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from narrative.outcomes import Outcomes, outcomes_in
from ontology import AxisKind
from ontology.text import squash
from patterns.fixes import Verdict
from pse_reporting.accounts.models import User
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.models import Event, Lesson
from pse_reporting.events.visibility import scope_of
from pse_reporting.insights.recommender.features import Remedy, key_of
from pse_reporting.reviews.corrective_actions.aims import aims_of
from pse_reporting.reviews.corrective_actions.precedents import tried_after
from pse_reporting.reviews.corrective_actions.recurrences import events_since
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.failures import failures_among, with_ancestors_and_descendants, worth_advising_on
from pse_reporting.taxonomy.models import Term

# What is to be done must fit in the title of a corrective action.
LONGEST_TO_DO = 300

WARNING_BY_VERDICT: dict[str, str] = {
    Verdict.NO_CLEAR_CHANGE: "This was tried, and made no clear difference.",
    Verdict.MORE: "This was tried, and there have been more such events since.",
}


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
    aimed_at: list[Term] = field(default_factory=list)  # These are a corrective action's own terms.
    came_back: int = 0  # This many such events have been reported since it was done.

    @property
    def to_do(self) -> str:
        """What it advises. That is nothing for what failed, or for a kind of fix."""
        if self.kind == RecommendationKind.LESSON:
            return _as_many_as_fit(self._outcomes.helped)
        if self.kind == RecommendationKind.KIND_OF_FIX or self.warning:
            return ""
        return Truncator(self.title).chars(LONGEST_TO_DO)

    @property
    def needs_a_title(self) -> bool:
        """A lesson tells what others did, so the officer names the step that will be taken here."""
        return self.kind == RecommendationKind.LESSON and bool(self.to_do)

    @property
    def title_of_action(self) -> str:
        return "" if self.needs_a_title else self.to_do

    @property
    def warning(self) -> str:
        """What was tried and did not work."""
        if isinstance(self.source, Action):
            return WARNING_BY_VERDICT.get(self.source.verdict, "")
        return " ".join(self._outcomes.failed)

    @property
    def wording(self) -> str:
        """Two recommendations with the same wording are one."""
        if self.kind == RecommendationKind.LESSON:
            return squash(self.to_do or self.warning)
        return squash(self.title)

    @cached_property
    def _outcomes(self) -> Outcomes:
        return outcomes_in(self.source.what_helped if isinstance(self.source, Lesson) else "")

    @property
    def grounds(self) -> str:
        """Such as "Lesson, after 2 similar events; result not measured"."""
        count = len(self.events)
        if self.kind == RecommendationKind.CORRECTIVE_ACTION:
            has_review = isinstance(self.source, Action) and self.source.review_id
            origin = "from a review of" if has_review else "after"
            return f"Action, {origin} {count} event{pluralize(count)}"
        return f"{self.kind.capitalize()}, after {count} similar event{pluralize(count)}; result not measured"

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


def _as_many_as_fit(sentences: Sequence[str]) -> str:
    text = Truncator(sentences[0]).chars(LONGEST_TO_DO) if sentences else ""
    for sentence in sentences[1:]:
        longer = f"{text} {sentence}"
        if len(longer) > LONGEST_TO_DO:
            break
        text = longer
    return text


def find_candidates(
    user: User, subjects: list[Term], guesses: list[Term], similar: Sequence[Event], review: Review | None
) -> list[Recommendation]:
    """`subjects` say what went wrong, and `guesses` are all that its text suggests, however weakly.

    The corrective actions of `review` itself are left out.
    """
    taxonomy = catalogue()
    problem = _Problem(
        related_terms=with_ancestors_and_descendants(subjects, taxonomy),
        guessed_terms=with_ancestors_and_descendants(guesses, taxonomy),
        failure_is_known=bool(failures_among(subjects)),
    )
    # A review has to decide what will be done, which a kind of fix does not tell it.
    kinds_of_fix = [] if review else _kinds_of_fix(similar)
    return [
        *_earlier_corrective_actions(user, problem, similar, review),
        *_lessons(problem, similar),
        *kinds_of_fix,
        *_general_advice(subjects),
    ]


@dataclass(frozen=True)
class _Problem:
    """What went wrong in the events for which advice is wanted."""

    related_terms: set[Term]
    guessed_terms: set[Term]
    failure_is_known: bool

    def could_be_met_by(self, aims: Iterable[Term]) -> bool:
        """Events can share a medicine or a ward, while what was done after one was against something else."""
        subjects = {term for term in aims if term.axis.kind == AxisKind.SUBJECT}
        if not subjects or not self.related_terms:
            return True
        failures = failures_among(subjects)
        if failures and self.failure_is_known:
            return not failures.isdisjoint(self.related_terms)
        if failures and self.guessed_terms and failures.isdisjoint(self.guessed_terms):
            return False
        return not subjects.isdisjoint(self.related_terms)


def _earlier_corrective_actions(
    user: User, problem: _Problem, similar: Sequence[Event], review: Review | None
) -> list[Recommendation]:
    tried = tried_after(user, similar, problem.related_terms)
    if review:
        tried = [each for each in tried if each.review_id != review.pk]
    aims = aims_of(tried)
    relevant = [each for each in tried if problem.could_be_met_by(chain(*aims[each.pk].required_terms))]
    prefetch_related_objects(relevant, "review__events")
    events_since_by_id = events_since([aims[each.pk] for each in relevant], scope_of(user))

    similar_ids = {event.pk for event in similar}
    candidates = []
    for corrective_action in relevant:
        similar_ones_first = sorted(corrective_action.events, key=lambda event: event.pk not in similar_ids)
        candidates.append(
            Recommendation(
                kind=RecommendationKind.CORRECTIVE_ACTION,
                key=key_of(corrective_action),
                title=corrective_action.title,
                source=corrective_action,
                events=similar_ones_first,
                aimed_at=list(chain(*aims[corrective_action.pk].planned_terms)),
                came_back=events_since_by_id[corrective_action.pk],
            )
        )
    return candidates


def _lessons(problem: _Problem, similar: Sequence[Event]) -> list[Recommendation]:
    taxonomy = catalogue()
    events_by_lesson: defaultdict[Lesson, list[Event]] = defaultdict(list)
    prefetch_related_objects(similar, Prefetch("lessons", published_lessons()))
    for event in similar:
        for lesson in event.lessons.all():
            events_by_lesson[lesson].append(event)
    prefetch_related_objects(list(events_by_lesson), "terms")
    return [
        Recommendation(RecommendationKind.LESSON, key_of(lesson), lesson.title, lesson, events)
        for lesson, events in events_by_lesson.items()
        if problem.could_be_met_by(taxonomy.current(term_id) for term_id in lesson.term_ids())
    ]


def _kinds_of_fix(similar: Sequence[Event]) -> list[Recommendation]:
    """A kind of review, such as a root cause analysis, is a way to find a fix and is not one itself."""
    taxonomy = catalogue()
    kinds_of_review = {squash(label) for label in Review.Kind.labels}
    events_by_term: defaultdict[Term, list[Event]] = defaultdict(list)
    prefetch_related_objects(similar, "annotations")
    for event in similar:
        distinct_terms = dict.fromkeys(taxonomy.current(term_id) for term_id in event.term_ids())
        for term in distinct_terms:
            if term.axis.kind == AxisKind.REMEDY and squash(term.label) not in kinds_of_review:
                events_by_term[term].append(event)
    return [
        Recommendation(RecommendationKind.KIND_OF_FIX, key_of(term), str(term), term, events)
        for term, events in events_by_term.items()
    ]


def _general_advice(subjects: list[Term]) -> list[Recommendation]:
    taxonomy = catalogue()
    term_by_advice = {}
    for term in worth_advising_on(subjects, taxonomy):
        for advice in taxonomy.solutions(term):
            term_by_advice[advice] = term
    return [
        Recommendation(RecommendationKind.ADVICE, f"advice {number}", advice, term)
        for number, (advice, term) in enumerate(term_by_advice.items())
    ]
