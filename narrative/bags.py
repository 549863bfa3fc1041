"""Counting the word hashes of many texts."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from narrative.words import Hashes


def count_rows(vocabulary: Hashes, rows: Sequence[Sequence[int]]) -> csr_array:
    """Take a sorted vocabulary and each text's hashes, and return how often each text has each hash.

    The result is sparse, shape (rows, vocabulary). Hashes that are not in the vocabulary are dropped.
    """
    all_hashes = np.fromiter(chain.from_iterable(rows), np.uint32)
    row_of = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    column_of = np.searchsorted(vocabulary, all_hashes)

    # The search gives the place where a hash would go, which may be past the end or hold another hash.
    is_known = column_of < len(vocabulary)
    is_known[is_known] = vocabulary[column_of[is_known]] == all_hashes[is_known]

    ones = np.ones(is_known.sum(), np.float32)
    return csr_array((ones, (row_of[is_known], column_of[is_known])), shape=(len(rows), len(vocabulary)))


def in_how_many(rows: Sequence[Sequence[int]]) -> tuple[Hashes, Hashes]:
    """Take each text's hashes. Return every distinct hash, sorted, and the number of texts that have each."""
    once_a_row = np.fromiter(chain.from_iterable(set(row) for row in rows), np.uint32)
    vocabulary, counts = np.unique(once_a_row, return_counts=True)
    return vocabulary, counts.astype(np.uint32)
