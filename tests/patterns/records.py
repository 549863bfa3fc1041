"""Seeded records, in which each column is drawn with chances of the test's choosing."""

import numpy as np
from scipy.sparse import csr_array

RECORDS = 6_000


def draw(chances, seed):
    return np.random.default_rng(seed).random(RECORDS) < chances


def matrix(*columns):
    return csr_array(np.stack(columns, axis=1))
