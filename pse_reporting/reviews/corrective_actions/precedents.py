"""The corrective actions that were tried after similar events."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain

from django.db.models import F, Q

from ontology import AxisKind
from patterns.fixes import Verdict
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.matching.search.similar import Options, precedents_of
from pse_reporting.reviews.corrective_actions.sight import reviewed_actions
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.models import Term

_EVIDENCE_ORDER = list(Verdict)
_CASES_AN_EVENT = 30


def tried_after(user: User, events: Collection[Event], terms: Collection[Term] = ()) -> list[Action]:
    """The actions that were decided after these events, or against these terms, with the best first."""
    subjects = [term for term in terms if term.axis.kind == AxisKind.SUBJECT]
    against_them = Action.terms.through.objects.filter(term__in=subjects).values("action")
    # A union finds each kind by its index, where `OR` would ask of every action whether the user may see it.
    tried_ids = against_them.union(
        Action.objects.filter(event__in=events).order_by().values("pk"),
        Action.objects.filter(review__events__in=events).order_by().values("pk"),
    )
    return sorted(reviewed_actions(user).filter(pk__in=tried_ids), key=_best_first)


def _best_first(action: Action) -> tuple[bool, int, int, bool]:
    """Evidence that it worked counts for more than strength. Dropped actions come last."""
    evidence = _EVIDENCE_ORDER.index(Verdict(action.verdict))
    return action.dropped, evidence, -action.strength, not action.done_on


@dataclass(frozen=True)
class FollowUp:
    """The reviews of one event that a user may see, each with its actions, and the event's own actions."""

    reviews: dict[Review, list[Action]] = field(default_factory=dict)
    own_actions: list[Action] = field(default_factory=list)

    @property
    def actions(self) -> list[Action]:
        return [*chain(*self.reviews.values()), *self.own_actions]


def follow_ups(user: User, events: Collection[Event]) -> dict[int, FollowUp]:
    """By id, for events that the user may see, in two queries."""
    by_event = {event.pk: FollowUp() for event in events}
    if not by_event:
        return {}
    reviews = reviews_visible_to(user).filter(events__in=events).annotate(event_id=F("events"))
    actions_by_review: dict[int, list[Action]] = {}
    for review in reviews:
        by_event[review.event_id].reviews[review] = actions_by_review.setdefault(review.pk, [])
    for action in Action.objects.filter(Q(review__in=list(actions_by_review)) | Q(event__in=events)):
        if action.review_id:
            actions_by_review[action.review_id].append(action)
        elif action.event_id:
            by_event[action.event_id].own_actions.append(action)
    return by_event


def cases_like(user: User, events: Collection[Event]) -> list[Event]:
    return precedents_of(user, events, Options(top=_CASES_AN_EVENT))
