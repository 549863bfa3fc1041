"""The corrective actions that were tried after similar events."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import Prefetch, Q, prefetch_related_objects

from ontology import AxisKind
from patterns.fixes import Verdict
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.matching.search.similar import Options, similar_to_event
from pse_reporting.reviews.corrective_actions.sight import following, reviewed_actions
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.models import Term

_EVIDENCE_ORDER = list(Verdict)
_CASES_AN_EVENT = 30


def tried_after(user: User, events: Collection[Event], terms: Collection[Term] = ()) -> list[Action]:
    """The actions that were decided after these events, or against these terms, with the best first."""
    subjects = [term for term in terms if term.axis.kind == AxisKind.SUBJECT]
    actions = reviewed_actions(user).filter(following(events) | Q(terms__in=subjects))
    return sorted(actions.distinct(), key=_best_first)


def _best_first(action: Action) -> tuple[bool, int, int, bool]:
    """Evidence that it worked counts for more than strength. Dropped actions come last."""
    evidence = _EVIDENCE_ORDER.index(Verdict(action.verdict))
    return action.dropped, evidence, -action.strength, not action.done_on


def prefetch_seen_reviews(user: User, events: Sequence[Event]) -> None:
    """Give each event `seen_reviews`: those of its reviews that the user may see, with their actions."""
    reviews = reviews_visible_to(user).prefetch_related("actions")
    prefetch_related_objects(events, Prefetch("reviews", reviews, to_attr="seen_reviews"), "actions")


def cases_like(user: User, events: Iterable[Event]) -> list[Event]:
    cases = []
    for event in events:
        similar = similar_to_event(user, event, Options(top=_CASES_AN_EVENT))
        cases += [case.event for case in similar.precedents]
    return cases
