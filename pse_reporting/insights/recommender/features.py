"""The features by which the recommender knows events and things to do."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy.sparse import csr_array

from narrative.words import hashes
from pse_reporting.events.models import Lesson
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.models import Term

_WORD_FEATURES = 2_048  # they come first, so that a new term moves none of them


def key_of(row: Action | Lesson | Term) -> str:
    return f"{row._meta.model_name} {row.pk}"


def features_of(things: Iterable[tuple[Mapping[int, float], str]], terms: Catalogue, width: int) -> csr_array:
    """From each thing's terms, with their ancestors, and its text. A term newer than `width` is left out."""
    rows: list[dict[int, float]] = []
    for own, text in things:
        rows.append(row := {number % _WORD_FEATURES: 0.3 for number in hashes(text)})
        for pk, confidence in sorted(own.items(), key=lambda each: each[1]):
            row |= {_WORD_FEATURES + above.pk: confidence for above in terms.ancestors(terms.terms[pk])}
    cells = [
        (n, column, value) for n, row in enumerate(rows) for column, value in row.items() if column < width
    ]
    numbers, columns, values = np.array(cells).reshape(-1, 3).T
    return csr_array((values, (numbers.astype(int), columns.astype(int))), (len(rows), width))


def described(row: Action | Lesson | Term) -> tuple[dict[int, float], str]:
    if isinstance(row, Term):
        return {row.pk: 1}, row.label
    text = row.what_helped if isinstance(row, Lesson) else row.title
    return dict.fromkeys((term.pk for term in row.terms.all()), 1), text
