"""Vectors of meaning, at full precision and as they are stored."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Vectors]  # From texts to their vectors, shape (texts, dimensions).

_NEARLY_ZERO = 1e-9
_LARGEST_INT8 = 127


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """Take vectors of shape (..., dimensions), and return each scaled to a length of 1. Zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, _NEARLY_ZERO), np.float32)


def quantise(vectors: Vectors) -> NDArray[np.int8]:
    """Take vectors of shape (..., dimensions), and return them as whole numbers from -127 to 127.

    They take a quarter of the room. Only each one's direction is kept.
    """
    largest = np.abs(vectors).max(axis=-1, keepdims=True, initial=_NEARLY_ZERO)
    return np.asarray(np.round(vectors / largest * _LARGEST_INT8), np.int8)
