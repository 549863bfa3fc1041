"""Scoring a ranked list."""

from collections.abc import Sequence
from math import log2

RANKS_SCORED = 10


def discounted_gain(gains: Sequence[float]) -> float:
    ranked = enumerate(gains[:RANKS_SCORED], start=1)
    return sum(gain / log2(rank + 1) for rank, gain in ranked)
