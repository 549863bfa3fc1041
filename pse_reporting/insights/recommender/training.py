"""The worker's training of the recommender, on what was done after each event."""

import uuid

import numpy as np
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from scipy.sparse import csr_array, hstack

from ontology import AxisKind
from patterns.recommending import Embedding
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.lessons import LESSONS, published_lessons
from pse_reporting.events.listing import newest_first
from pse_reporting.events.models import Annotation, Event, Lesson
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.models import StoredRecommender
from pse_reporting.insights.recommender.features import (
    WORD_COLUMNS,
    Remedy,
    describe,
    features_of,
    key_for,
    key_of,
)
from pse_reporting.insights.retraining import NEWEST_EVENTS_TRAINED_ON, retraining_count
from pse_reporting.insights.term_matrix import TermMatrix, term_matrix_of
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.corrective_actions.sight import STANDS_ALONE
from pse_reporting.reviews.corrective_actions.verifying import ACTIONS
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue

_MOST_CORRECTIVE_ACTIONS = 2_000
_MOST_LESSONS = 2_000


def update_recommender() -> None:
    def train_in_one_slice(start: int, end: int) -> int:
        _train()
        return end

    work_through("recommender", lambda: retraining_count(ACTIONS, LESSONS), train_in_one_slice)


def _train() -> None:
    taxonomy = catalogue()
    remedies = _remedies(taxonomy)
    keys = [key_of(remedy) for remedy in remedies]
    matrix = term_matrix_of(newest_first(_events_acted_on()), most=NEWEST_EVENTS_TRAINED_ON)
    if matrix.catalogue is not taxonomy:
        # The taxonomy has just changed, which makes another training due.
        return
    links = _link_matrix(matrix.event_ids.tolist(), keys, _links(taxonomy))
    if links.nnz == 0:
        return

    event_features = _event_features(matrix)
    descriptions = [describe(remedy) for remedy in remedies]
    remedy_features = features_of(descriptions, taxonomy, width=event_features.shape[1])
    embedding = Embedding.train(event_features, remedy_features, links)
    StoredRecommender(pk=1, stamp=uuid.uuid4(), data=embedding.to_bytes(), keys=keys).save()


def _remedies(taxonomy: Catalogue) -> list[Remedy]:
    corrective_actions = Action.objects.order_by("-pk").prefetch_related("terms")[:_MOST_CORRECTIVE_ACTIONS]
    lessons = published_lessons().prefetch_related("terms")[:_MOST_LESSONS]
    kinds_of_fix = [term for term in taxonomy.terms.values() if term.axis.kind == AxisKind.REMEDY]
    return [*corrective_actions, *lessons, *kinds_of_fix]


def _kind_of_fix_tags() -> QuerySet[Annotation]:
    return Annotation.objects.filter(removed_at=None, term__axis__kind=AxisKind.REMEDY)


def _events_acted_on() -> QuerySet[Event]:
    has_kind_of_fix = Q(pk__in=_kind_of_fix_tags().values("event"))
    has_review = Q(pk__in=Review.events.through.objects.values("event"))
    has_action = Q(pk__in=Action.objects.exclude(event=None).values("event"))
    has_lesson = Q(pk__in=published_lessons().values("events"))
    return visible_to(OPERATOR).filter(has_kind_of_fix | has_review | has_action | has_lesson)


def _links(taxonomy: Catalogue) -> set[tuple[int, str]]:
    """Each event's id, paired with the key of each remedy that followed it."""
    links = set()
    followed = Coalesce("review__events", "event")
    for event_id, pk in (
        Action.objects.filter(dropped=False).exclude(STANDS_ALONE).values_list(followed, "pk")
    ):
        links.add((event_id, key_for(Action, pk)))
    for event_id, pk in published_lessons().values_list("events", "pk"):
        links.add((event_id, key_for(Lesson, pk)))
    for event_id, term_id in _kind_of_fix_tags().values_list("event", "term"):
        links.add((event_id, key_of(taxonomy.current(term_id))))
    return links


def _link_matrix(event_ids: list[int], keys: list[str], links: set[tuple[int, str]]) -> csr_array:
    """It has a row for each event and a column for each key. Links to any others are left out."""
    row_by_event = {event_id: row for row, event_id in enumerate(event_ids)}
    column_by_key = {key: column for column, key in enumerate(keys)}
    rows = []
    columns = []
    for event_id, key in links:
        if event_id in row_by_event and key in column_by_key:
            rows.append(row_by_event[event_id])
            columns.append(column_by_key[key])
    ones = np.ones(len(rows), np.float32)
    return csr_array((ones, (rows, columns)), shape=(len(event_ids), len(keys)))


def _event_features(matrix: TermMatrix) -> csr_array:
    """An event is known by its terms alone, less its kinds of fix, since those are to be predicted."""
    axes = matrix.catalogue.axes.values()
    feature_axes = [number for number, axis in enumerate(axes) if axis.kind != AxisKind.REMEDY]
    is_feature = np.isin(matrix.catalogue.space.axis_of, feature_axes)
    no_words = csr_array((len(matrix.event_ids), WORD_COLUMNS))
    return hstack([no_words, matrix.counts_under.multiply(is_feature)], format="csr")
