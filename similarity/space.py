"""A taxonomy as arrays, and cases as sparse rows of term numbers.

Rows of different lengths are kept end to end in one array of entries, beside an array of `starts`:
row i has the entries from `starts[i]` up to `starts[i + 1]`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray
from scipy.sparse import csr_array

from ontology import Taxonomy

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
Confidences = Mapping[str, Mapping[str, float]]  # axis name -> term code -> 1, or less if only suggested

CONFIRMED = 255  # A confidence is stored in one byte, as 255ths.

Array = TypeVar("Array", bound=NDArray[Any])


def frozen(array: Array) -> Array:
    """Make an array read-only and return it. One compiled kernel then serves it and memory-mapped ones."""
    array.flags.writeable = False
    return array


def flatten(rows: Sequence[Iterable[Any]], kind: DTypeLike) -> NDArray[Any]:
    """Take rows of any lengths, and return their entries end to end in a read-only array of that `kind`."""
    return frozen(np.fromiter(chain.from_iterable(rows), kind))


def starts_of(rows: Sequence[Any]) -> Integers:
    """Take rows of any lengths, and return where each starts and where the last ends, shape (rows + 1,)."""
    return frozen(np.cumsum([0, *map(len, rows)], dtype=np.int64))


def entries_of(starts: Integers, rows: Integers) -> tuple[Integers, Integers]:
    """Take the `starts` of all rows and the numbers of some `rows`, and find the entries of those.

    Returns two arrays of shape (entries,): each entry's position, and the place in `rows` of its owner.
    """
    lengths = starts[rows + 1] - starts[rows]
    owners = np.repeat(np.arange(len(rows)), lengths)
    starts_in_result = np.cumsum(lengths) - lengths
    shifts = starts[rows] - starts_in_result
    return shifts[owners] + np.arange(len(owners)), owners


@dataclass(frozen=True)
class TermRows:
    """Cases' terms, as they were tagged or suggested.

    Row i holds the term numbers `terms[starts[i]:starts[i + 1]]`. Each has its confidence, in 255ths,
    at the same position in `confidences`.
    """

    starts: Integers
    terms: Integers
    confidences: Integers

    @classmethod
    def of(cls, rows: Sequence[Mapping[int, float]]) -> "TermRows":
        """Take each case's term numbers with their confidences from 0 to 1, and return them as arrays."""
        confidences = [map(_in_255ths, row.values()) for row in rows]
        return cls(
            starts=starts_of(rows),
            terms=flatten(rows, np.int32),
            confidences=flatten(confidences, np.uint8),
        )

    def __len__(self) -> int:
        return len(self.starts) - 1


def _in_255ths(confidence: float) -> int:
    """However sure a suggestion is, it is never rounded up to a confirmed term."""
    if confidence >= 1:
        return CONFIRMED
    return min(round(confidence * CONFIRMED), CONFIRMED - 1)


class TermSpace:
    """A taxonomy with a number for every term, below `size`.

    - `axes` lists the axes' names, and `numbers` maps (axis name, term code) to a term's number.
    - `axis_of`, shape (size,), is each term's place in `axes`, or one past the last for an unused number.
    - `current`, shape (size,), is the number of each term's replacement, or its own.
    - `ancestors`, sparse with the shape (size, size), has in each term's row a 1 for its current self and
      for every term above that. `descendants` is its transpose.
    """

    def __init__(self, taxonomy: Taxonomy, numbers: Mapping[tuple[str, str], int] | None = None) -> None:
        """Take a taxonomy. Pass `numbers` too, to keep them stable while the taxonomy changes."""
        keys = [(axis.name, code) for axis in taxonomy.values() for code in axis.terms]
        self.taxonomy = taxonomy
        self.axes = list(taxonomy)
        self.numbers = numbers or {key: number for number, key in enumerate(keys)}
        self.size = max(self.numbers.values(), default=0) + 1
        self.axis_of = np.full(self.size, len(self.axes))
        self.current = np.arange(self.size)

        lineages: list[list[int]] = [[] for _ in range(self.size)]
        for name, code in keys:
            axis = taxonomy[name]
            number = self.numbers[name, code]
            self.axis_of[number] = self.axes.index(name)
            self.current[number] = self.numbers[name, axis.current(code)]
            lineages[number] = [self.numbers[name, ancestor] for ancestor in axis.ancestors(code)]

        # They are copied because SciPy needs arrays that it can write to.
        members = flatten(lineages, np.int64).copy()
        starts = starts_of(lineages).copy()
        self.ancestors = csr_array((np.ones(len(members)), members, starts), (self.size, self.size))
        self.descendants = self.ancestors.T.tocsr()
        self._is_ancestor = self.ancestors.astype(bool)

    def counts_under(
        self, cases: TermRows, rows: Integers, least_confidence: float = 1, only: Mask | None = None
    ) -> csr_array:
        """Return whether each of these `rows` of `cases` has each term, itself or by a descendant.

        The result is sparse and boolean, shape (rows, size). A term counts from `least_confidence`,
        which runs from 0 to 1, so by default only confirmed terms do. With `only`, shape (size,), the
        columns of the other terms are left empty, which is quicker.
        """
        ancestors = self._is_ancestor
        if only is not None:
            ancestors = csr_array(ancestors.multiply(only))
            ancestors.eliminate_zeros()
        entries, _ = entries_of(cases.starts, rows)
        is_sure = cases.confidences[entries] >= least_confidence * CONFIRMED
        starts = np.append(0, np.cumsum(cases.starts[rows + 1] - cases.starts[rows]))
        tagged = csr_array((is_sure, cases.terms[entries], starts), (len(rows), self.size))
        tagged.eliminate_zeros()
        return csr_array(tagged @ ancestors)

    def rows(self, cases: Iterable[Confidences]) -> TermRows:
        """Take each case's confidences, by axis name and term code, and return them as rows of numbers."""
        return TermRows.of([self._numbered(case) for case in cases])

    def _numbered(self, case: Confidences) -> dict[int, float]:
        numbered = {}
        for axis, confidences in case.items():
            for code, confidence in confidences.items():
                numbered[self.numbers[axis, code]] = confidence
        return numbered
