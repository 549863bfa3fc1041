"""One list of what to do about some events. Each entry has a path that the reader can follow."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache
from uuid import UUID

import numpy as np
from django.db import transaction
from django.db.models import prefetch_related_objects
from django.utils.text import Truncator

from ontology import AxisKind
from ontology.text import squash
from patterns.fixes import Verdict
from patterns.recommending import Embedding, choose
from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event, Lesson
from pse_reporting.insights.models import StoredRecommender
from pse_reporting.insights.recommender.training import described, features_of, key_of
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.text.suggestions import case_of_event
from pse_reporting.reviews.corrective_actions.effects import cases_like, events_since, tried_after
from pse_reporting.reviews.corrective_actions.planning import plan_action, shared_subjects
from pse_reporting.reviews.investigations.reviewing import hold_review, start_review
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term
from similarity.space import Floats

MOST_SHOWN, _MOST_OF_A_KIND, _EVENTS_COMPARED = 8, 3, 5
DAYS_TO_DO_IT = 30
# In log odds.
_IF_IT_CAME_BACK = {Verdict.FEWER: 0, Verdict.TOO_EARLY: -1, Verdict.NO_CLEAR_CHANGE: -3, Verdict.MORE: -4}
_IF_IT_HELD, _IF_NOT_DONE, _IF_DROPPED = 4, -1.5, -2
_FOR_EACH_CASE, _FOR_EACH_STRENGTH = 0.25, 0.5


@dataclass(frozen=True)
class Recommendation:
    """An earlier action, a lesson, a kind of fix, or else a term's general advice."""

    key: str
    title: str
    source: Action | Lesson | Term
    events: list[Event] = field(default_factory=list)  # the similar ones that it followed
    came_back: int = 0

    @property
    def kind(self) -> str:
        return {"term": "kind of fix"}.get(word := self.key.split()[0], word)

    @property
    def to_do(self) -> str:
        """A lesson's title may tell of a failure, so its action is what helped."""
        return Truncator(self.source.what_helped if isinstance(self.source, Lesson) else self.title).chars(
            300
        )

    @property
    def event_ids(self) -> list[int]:
        return [event.pk for event in self.events]

    @property
    def day_after(self) -> date | None:
        done_on = getattr(self.source, "done_on", None)
        return done_on + timedelta(days=1) if done_on else None

    @property
    def evidence(self) -> float:
        if not isinstance(action := self.source, Action):
            return _FOR_EACH_CASE * min(len(self.events), 4) if self.kind == "lesson" else 0
        verdict = Verdict(action.verdict)
        return (
            _FOR_EACH_STRENGTH * action.strength
            + _IF_DROPPED * action.dropped
            + _IF_NOT_DONE * (not action.done_on)
            + _IF_IT_HELD * (verdict == Verdict.FEWER)
            + _IF_IT_CAME_BACK[verdict] * bool(self.came_back or verdict == Verdict.MORE)
        )


def terms_of(events: Collection[Event]) -> dict[int, float]:
    """Confirmed, or else suggested."""
    ids, found = catalogue().ids, dict[int, float]()
    for event in events:
        for axis, own in case_of_event(event).terms().items():
            found |= {
                ids[axis, code]: max(confidence, found.get(ids[axis, code], 0))
                for code, confidence in own.items()
            }
    return found


def recommend(
    user: User, terms: Mapping[int, float], similar: Sequence[Event], review: Review | None = None
) -> list[Recommendation]:
    """`similar` are events that the user may see. No earlier action is cut: one that failed is worth
    knowing of."""
    known = catalogue()
    terms = {pk: c for pk, c in terms.items() if known.terms[pk].axis.kind != AxisKind.REMEDY}
    subjects = [
        known.current(pk)
        for pk, c in terms.items()
        if c >= 0.5 and known.terms[pk].axis.kind == AxisKind.SUBJECT
    ]
    common = Counter(
        t for e in similar for t in set(map(known.current, e.term_ids())) if t.axis.kind == AxisKind.SUBJECT
    )
    subjects = subjects or [term for term, count in common.items() if 2 * count >= len(similar)]
    found = [
        *_earlier_actions(user, subjects, similar, review),
        *_recorded(similar),
        *_general_advice(subjects),
    ]
    planned = set(map(squash, review.actions.values_list("title", flat=True))) if review else set()
    # One entry for each thing to do: an action that was carried out says more than a copy of it.
    found.sort(key=lambda each: each.day_after is None)
    firsts = {squash(each.to_do): each for each in reversed(found)}
    found = [
        each
        for each in found
        if firsts[key := squash(each.to_do)] is each and (key not in planned or each.day_after)
    ]
    odds = _lift(terms | dict.fromkeys((term.pk for term in subjects), 1), found) + [
        each.evidence for each in found
    ]
    # Two kinds of fix, one under the other, say the same thing.
    kinds = [
        (n, known.ancestors(e.source))
        for n, e in enumerate(found)
        if e.kind == "kind of fix" and isinstance(e.source, Term)
    ]
    overlapping = [(n, m) for n, above in kinds for m, others in kinds if others[0] in above[1:]]
    ranked, seen = [found[n] for n in choose(odds, len(found), overlapping)], Counter[str]()
    shown: list[Recommendation] = []
    for each in ranked:
        seen[each.kind] += 1
        if each.kind == "action" or (len(shown) < MOST_SHOWN and seen[each.kind] <= _MOST_OF_A_KIND):
            shown.append(each)
    return shown


def recommend_for_review(user: User, review: Review) -> list[Recommendation]:
    events = list(with_details(review.events.order_by("-day")).select_related("reading")[:_EVENTS_COMPARED])
    return recommend(
        user, terms_of(events), list(dict.fromkeys([*events, *cases_like(user, events)])), review
    )


@transaction.atomic
def review_for(*, user: User, event: Event) -> Review:
    """The event's open review, started if there is none."""
    editing.claim(event, None)
    existing = reviews_visible_to(user).filter(events=event, signed_off_on=None).first()
    return existing or start_review(
        user=user, title=f"Review of {event}"[:NAME_LENGTH], kind=Review.Kind.HUDDLE, events=[event]
    )


@transaction.atomic
def adopt(*, user: User, review: Review, title: str, earlier: Action | None = None) -> Action:
    """It is the user's, and counts as weak unless it repeats an earlier action, until they change the
    plan."""
    hold_review(user, review, even_if_signed=True)
    if existing := review.actions.filter(title=title).first():
        return existing
    action = Action(review=review, title=title, owner=user, due_on=today() + timedelta(days=DAYS_TO_DO_IT))
    action.strength = earlier.strength if earlier else Action.Strength.WEAKER
    plan_action(user=user, action=action, terms=shared_subjects(review))
    return action


def _earlier_actions(
    user: User, subjects: list[Term], similar: Sequence[Event], review: Review | None
) -> list[Recommendation]:
    known = catalogue()
    held = {above for term in subjects for above in known.ancestors(term)}
    held |= {known.terms[pk] for term in subjects for pk in known.descendant_ids(term)}
    tried = [action for action in tried_after(user, similar, held) if action.review != review]
    prefetch_related_objects(tried, "terms", "units", "review__events__reports")

    def is_relevant(action: Action) -> bool:
        """A case can be alike in its circumstances, and its action be against something else."""
        aims = {known.current(term.pk) for term in action.terms.all()}
        return not aims or not held or bool(aims & held)

    actions = list(filter(is_relevant, tried))
    came_back = events_since(actions, user)
    return [
        Recommendation(
            key_of(action),
            action.title,
            action,
            sorted(action.review.events.all(), key=lambda event: event not in similar),
            came_back[action.pk],
        )
        for action in actions
    ]


def _recorded(similar: Sequence[Event]) -> list[Recommendation]:
    known, after = catalogue(), defaultdict[Lesson | Term, list[Event]](list)
    for event in similar:
        kinds = (
            term
            for term in dict.fromkeys(map(known.current, event.term_ids()))
            if term.axis.kind == AxisKind.REMEDY
        )
        rows: list[Lesson | Term] = [*event.lessons.all(), *kinds]
        for row in rows:
            after[row].append(event)
    return [Recommendation(key_of(row), str(row), row, events) for row, events in after.items()]


def _general_advice(subjects: list[Term]) -> list[Recommendation]:
    known = catalogue()
    advice = {text: term for term in subjects for text in known.solutions(term)}
    return [Recommendation(f"advice {n}", text, term) for n, (text, term) in enumerate(advice.items())]


def _lift(terms: Mapping[int, float], found: list[Recommendation]) -> Floats:
    """How much likelier each is after such an event than after any. Nothing until the worker has trained."""
    stamp = StoredRecommender.objects.values_list("stamp", flat=True).first()
    if not (stamp and found):
        return np.zeros(len(found))
    model, column_of = _recommender_at(stamp)
    prefetch_related_objects([each.source for each in found if each.kind == "lesson"], "terms")
    things = [({e.source.pk: 1.0}, e.title) if e.kind == "advice" else described(e.source) for e in found]
    case, *actions = model.place(features_of([(terms, ""), *things], catalogue(), len(model.features)))
    own = [model.own[column_of[each.key]] if each.key in column_of else 0 for each in found]
    return np.array([case @ (placed + learned) for placed, learned in zip(actions, own, strict=True)], float)


@lru_cache(maxsize=1)
def _recommender_at(stamp: UUID) -> tuple[Embedding, dict[str, int]]:
    stored = StoredRecommender.objects.get()
    return Embedding.from_bytes(bytes(stored.data)), {key: n for n, key in enumerate(stored.keys)}
