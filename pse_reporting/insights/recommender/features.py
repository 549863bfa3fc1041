"""The keys and features by which the recommender knows events and remedies."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scipy.sparse import csr_array

from narrative.words import hashes
from pse_reporting.events.models import Lesson
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.models import Term

# Whatever can be recorded as done after an event: a corrective action, a lesson or a kind of fix.
Remedy = Action | Lesson | Term

# The words' columns come before the terms', so that a new term moves none of them.
WORD_COLUMNS = 2_048
_WORD_WEIGHT = 0.3

# The number is bounded so that any database can compare it with an id.
_CORRECTIVE_ACTION_KEY = re.compile(r"action ([0-9]{1,17})")
_LESSON_KEY = re.compile(r"lesson ([0-9]{1,17})")


@dataclass(frozen=True)
class Description:
    """What the recommender is told of an event or a remedy."""

    confidences: Mapping[int, float]  # Its keys are terms' ids.
    text: str = ""


def key_for(model: type[Remedy], pk: int) -> str:
    """Such as "action 3". Keys are stored with the trained model, and the API gives them."""
    return f"{model._meta.model_name} {pk}"


def key_of(remedy: Remedy) -> str:
    return key_for(type(remedy), remedy.pk)


def corrective_action_id_in(key: str) -> int | None:
    match = _CORRECTIVE_ACTION_KEY.fullmatch(key)
    return int(match[1]) if match else None


def lesson_id_in(key: str) -> int | None:
    match = _LESSON_KEY.fullmatch(key)
    return int(match[1]) if match else None


def describe(remedy: Remedy) -> Description:
    if isinstance(remedy, Term):
        return Description({remedy.pk: 1}, remedy.label)
    text = remedy.what_helped if isinstance(remedy, Lesson) else remedy.title
    return Description({term.pk: 1 for term in remedy.terms.all()}, text)


def features_of(descriptions: Sequence[Description], taxonomy: Catalogue, width: int) -> csr_array:
    """A row for each description. A term that is too new to have one of the `width` columns is left out."""
    rows = []
    columns = []
    weights = []
    for row, description in enumerate(descriptions):
        for column, weight in _weights_by_column(description, taxonomy).items():
            if column < width:
                rows.append(row)
                columns.append(column)
                weights.append(weight)
    return csr_array((weights, (rows, columns)), shape=(len(descriptions), width), dtype=float)


def _weights_by_column(description: Description, taxonomy: Catalogue) -> dict[int, float]:
    weights = {word_hash % WORD_COLUMNS: _WORD_WEIGHT for word_hash in hashes(description.text)}
    for term_id, confidence in description.confidences.items():
        for ancestor in taxonomy.ancestors(taxonomy.terms[term_id]):
            column = WORD_COLUMNS + ancestor.pk
            weights[column] = max(confidence, weights.get(column, 0))
    return weights
