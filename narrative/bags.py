"""Counting the word hashes of many texts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from narrative.words import Hashes

Bags = Sequence[Sequence[int] | Hashes]  # Each text's hashes, with repeats.

_BITS_OF_A_HASH = 32


def count_rows(vocabulary: Hashes, rows: Bags) -> csr_array:
    """Take a sorted vocabulary and each text's hashes, and return how often each text has each hash.

    The result is sparse, shape (rows, vocabulary). Hashes that are not in the vocabulary are dropped.
    """
    row_of, hashes, counts = _counted(rows)
    column_of = np.searchsorted(vocabulary, hashes)

    # The search gives the place where a hash would go, which may be past the end or hold another hash.
    is_known = column_of < len(vocabulary)
    is_known[is_known] = vocabulary[column_of[is_known]] == hashes[is_known]

    starts = np.searchsorted(row_of[is_known], np.arange(len(rows) + 1))
    cells = (counts[is_known].astype(np.float32), column_of[is_known], starts)
    return csr_array(cells, shape=(len(rows), len(vocabulary)))


def in_how_many(rows: Bags) -> tuple[Hashes, Hashes]:
    """Take each text's hashes. Return every distinct hash, sorted, and the number of texts that have each."""
    _row_of, once_a_row, _counts = _counted(rows)
    vocabulary, counts = np.unique(once_a_row, return_counts=True)
    return vocabulary, counts.astype(np.uint32)


def _counted(rows: Bags) -> tuple[NDArray[np.int64], Hashes, NDArray[np.intp]]:
    """The row, the hash and the count of each distinct pair of those, sorted."""
    pairs = [np.asarray(row, np.int64) | number << _BITS_OF_A_HASH for number, row in enumerate(rows)]
    distinct_pairs, counts = np.unique(np.concatenate([np.zeros(0, np.int64), *pairs]), return_counts=True)
    return distinct_pairs >> _BITS_OF_A_HASH, distinct_pairs.astype(np.uint32), counts
