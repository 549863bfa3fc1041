"""Sparse rows over a fixed, sorted list of hashes."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from narrative.words import Hashes


def count_rows(vocabulary: Hashes, rows: Sequence[Sequence[int]]) -> csr_array:
    """How often each row has each hash of the vocabulary. Other hashes are dropped."""
    numbers = np.fromiter(chain.from_iterable(rows), np.uint32)
    row_of = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    columns = np.searchsorted(vocabulary, numbers)
    known = columns < len(vocabulary)
    known[known] = vocabulary[columns[known]] == numbers[known]
    entries = np.ones(known.sum(), np.float32), (row_of[known], columns[known])
    return csr_array(entries, shape=(len(rows), len(vocabulary)))


def in_how_many(rows: Sequence[Sequence[int]]) -> tuple[Hashes, Hashes]:
    """Every hash, sorted, and the number of rows that have it."""
    numbers, counts = np.unique(
        np.fromiter(chain.from_iterable(map(set, rows)), np.uint32), return_counts=True
    )
    return numbers, counts.astype(np.uint32)
