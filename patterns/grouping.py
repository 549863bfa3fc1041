"""Texts as points, and groups of points that lie together."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from narrative.embedding import Vectors, unit
from similarity.space import Integers, entries_of
from similarity.texts import TextRows

ALIKE = 0.25  # a cosine; unrelated texts are near 0 once what all texts share is taken out
_WORD_DIMENSIONS = 509
_CENTRE_PRIOR = 20


def points_of(texts: TextRows, rows: Integers) -> Vectors:
    """Unit vectors: the embeddings or, where most texts have none, their words weighted by rarity."""
    if 2 * np.count_nonzero(texts.scales[rows]) > len(rows):
        vectors = texts.vectors[rows] * texts.scales[rows, None]
        # A handful of texts that are all alike must stay alike.
        centre = vectors.sum(axis=0) / (len(rows) + _CENTRE_PRIOR)
        np.subtract(vectors, centre, out=vectors, where=texts.scales[rows, None] > 0)
        return unit(vectors)
    entries, owner = entries_of(texts.starts, rows)
    words, number, counts = np.unique(texts.words[entries], return_inverse=True, return_counts=True)
    worth = np.log((len(rows) + _CENTRE_PRIOR) / counts) * np.where(words & 1 << 19, 1, -1) * (counts > 1)
    folded = (worth[number].astype(np.float32), (owner, words[number] % _WORD_DIMENSIONS))
    return unit(csr_array(folded, (len(rows), _WORD_DIMENSIONS)).toarray())


def group_points(points: Vectors, fewest: int = 2) -> list[Integers]:
    """By average linkage. The largest group comes first, and in each its most typical member."""
    if len(points) < max(fewest, 2):
        return []
    distances = squareform((1 - points @ points.T).clip(0), checks=False)
    labels = fcluster(linkage(distances, "average"), 1 - ALIKE, "distance")
    groups = [np.flatnonzero(labels == label) for label in np.flatnonzero(np.bincount(labels) >= fewest)]
    return [
        rows[np.argsort(-points[rows] @ points[rows].sum(axis=0), kind="stable")]
        for rows in sorted(groups, key=len, reverse=True)
    ]
