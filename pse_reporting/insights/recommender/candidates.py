"""Everything that could be recommended for some events."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import prefetch_related_objects
from django.utils.text import Truncator

from ontology import AxisKind
from patterns.fixes import Verdict
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Lesson
from pse_reporting.insights.recommender.features import key_of
from pse_reporting.reviews.corrective_actions.effects import events_since, tried_after
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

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
