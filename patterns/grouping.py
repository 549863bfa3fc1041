"""Texts as points, and groups of points that lie together."""

import numpy as np
import scipy
from scipy.sparse import csr_array

from narrative.embedding.vectors import Vectors, unit
from similarity.space import Integers, entries_of
from similarity.texts import TextRows

# Texts are alike from this cosine up. Unrelated ones are near 0, once what all texts share is taken out.
ALIKE = 0.25

_WORD_DIMENSIONS = 509
# This bit of a word's hash gives it a sign, so that words which share a dimension tend to cancel out.
_SIGN_BIT = 1 << 19
# What texts share is judged as if there were this many more, so that a handful that are alike stay alike.
_IMAGINED_TEXTS = 20


def points_of(texts: TextRows, rows: Integers) -> Vectors:
    """Place some texts in a space where what they all share counts for little.

    Args:
        texts: The words and embeddings of many texts.
        rows: Which of them to place.

    Returns:
        A unit vector for each row, or zeros for a text with nothing to go by. They come from the embeddings
        if most of the texts have one, and otherwise from their words.
    """
    embedded_count = np.count_nonzero(texts.scales[rows])
    if embedded_count > len(rows) / 2:
        return _points_from_embeddings(texts, rows)
    return _points_from_words(texts, rows)


def group_points(points: Vectors, fewest: int = 2) -> list[Integers]:
    """Group the points that are alike on average, by average linkage.

    Args:
        points: Unit vectors, as `points_of` gives.
        fewest: The size of the smallest group that is wanted.

    Returns:
        The positions of each group's points. The largest group comes first, and in each its most typical.
    """
    if len(points) < max(fewest, 2):
        return []
    cosines = scipy.spatial.distance.squareform(points @ points.T, checks=False)
    distances = np.subtract(1, cosines.clip(max=1, out=cosines), dtype=np.float64)
    tree = scipy.cluster.hierarchy.linkage(distances, "average")
    labels = scipy.cluster.hierarchy.fcluster(tree, 1 - ALIKE, "distance")
    common_labels = np.flatnonzero(np.bincount(labels) >= fewest)
    groups = [np.flatnonzero(labels == label) for label in common_labels]
    largest_first = sorted(groups, key=len, reverse=True)
    return [_most_typical_first(points, group) for group in largest_first]


def _points_from_embeddings(texts: TextRows, rows: Integers) -> Vectors:
    scales = texts.scales[rows, None]
    vectors = texts.vectors[rows] * scales
    centre = vectors.sum(axis=0) / (len(rows) + _IMAGINED_TEXTS)
    np.subtract(vectors, centre, out=vectors, where=scales > 0)
    return unit(vectors)


def _points_from_words(texts: TextRows, rows: Integers) -> Vectors:
    """A rarer word weighs more, but one that no other text has weighs nothing."""
    entries, text_of_entry = entries_of(texts.starts, rows)
    words, word_of_entry, counts = np.unique(texts.words[entries], return_inverse=True, return_counts=True)
    rarities = np.log((len(rows) + _IMAGINED_TEXTS) / counts)
    signs = np.where(words & _SIGN_BIT, 1, -1)
    weights = rarities * signs * (counts > 1)

    values = weights[word_of_entry].astype(np.float32)
    dimensions = words[word_of_entry] % _WORD_DIMENSIONS
    vectors = csr_array((values, (text_of_entry, dimensions)), shape=(len(rows), _WORD_DIMENSIONS))
    return unit(vectors.toarray())


def _most_typical_first(points: Vectors, group: Integers) -> Integers:
    likeness_to_group = points[group] @ points[group].sum(axis=0)
    return group[np.argsort(-likeness_to_group, kind="stable")]
