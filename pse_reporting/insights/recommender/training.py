"""The worker's training of the recommender, on what was done after each event."""

import uuid

import numpy as np
from django.db.models import Q
from scipy.sparse import csr_array, hstack

from ontology import AxisKind
from patterns.recommending import Embedding
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.lessons import LESSONS
from pse_reporting.events.listing import newest_first
from pse_reporting.events.models import Annotation, Lesson
from pse_reporting.events.visibility import published_lessons, visible_to
from pse_reporting.insights.models import StoredRecommender
from pse_reporting.insights.recommender.features import _WORD_FEATURES, described, features_of, key_of
from pse_reporting.insights.retraining import MOST_EVENTS, archive_state
from pse_reporting.insights.term_matrix import holdings_of
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.corrective_actions.planning import ACTIONS
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_MOST_ACTIONS = 2_000


def update_recommender() -> None:
    work_through("recommender", lambda: archive_state(ACTIONS, LESSONS), _train_recommender)


def _train_recommender(start: int, end: int) -> int:
    terms = catalogue()
    remedies = Annotation.objects.filter(removed_at=None, term__axis__kind=AxisKind.REMEDY)
    links = {
        *(
            (f"action {pk}", event)
            for pk, event in Action.objects.filter(dropped=False).values_list("pk", "review__events")
        ),
        *((f"lesson {pk}", event) for pk, event in published_lessons().values_list("pk", "events")),
        *((key_of(terms.current(pk)), event) for pk, event in remedies.values_list("term", "event")),
    }
    things: list[Action | Lesson | Term] = [
        *Action.objects.order_by("-pk").prefetch_related("terms")[:_MOST_ACTIONS],
        *published_lessons().prefetch_related("terms")[:_MOST_ACTIONS],
        *(term for term in terms.terms.values() if term.axis.kind == AxisKind.REMEDY),
    ]
    acted_on = (
        Q(pk__in=remedies.values("event"))
        | Q(pk__in=Review.events.through.objects.values("event"))
        | Q(pk__in=published_lessons().values("events"))
    )
    held = holdings_of(newest_first(visible_to(OPERATOR).filter(acted_on)), most=MOST_EVENTS)
    row_of, column_of = (
        {key: n for n, key in enumerate(keys)} for keys in (held.events.tolist(), map(key_of, things))
    )
    cells = np.array(
        [(row_of[event], column_of[key]) for key, event in links if event in row_of and key in column_of]
    )
    if not len(cells) or held.catalogue is not terms:
        return end
    # The kind of fix is what is to be predicted, so it is no feature of an event.
    given = [n for n, axis in enumerate(terms.axes.values()) if axis.kind != AxisKind.REMEDY]
    cases = hstack(
        [csr_array((len(row_of), _WORD_FEATURES)), held.terms.multiply(np.isin(terms.space.axis_of, given))],
        "csr",
    )
    actions = features_of(map(described, things), terms, cases.shape[1])
    trained = Embedding.train(
        cases, actions, csr_array((np.ones(len(cells), np.float32), cells.T), (len(row_of), len(things)))
    )
    StoredRecommender(pk=1, stamp=uuid.uuid4(), data=trained.to_bytes(), keys=list(column_of)).save()
    return end
