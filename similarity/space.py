"""A taxonomy as arrays, and cases as sparse rows of term numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ontology import Tags, Taxonomy

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class TermRows:
    """Row i holds the term numbers `terms[starts[i]:starts[i + 1]]`, as they were tagged."""

    starts: Integers
    terms: Integers

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "TermRows":
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int64)
        return cls(starts, np.fromiter(chain.from_iterable(rows), np.int32))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def take(self, rows: Integers) -> "TermRows":
        first = self.starts[rows]
        lengths = self.starts[rows + 1] - first
        starts = np.concatenate([[0], np.cumsum(lengths)])
        return TermRows(starts, self.terms[np.repeat(first - starts[:-1], lengths) + np.arange(starts[-1])])


class TermSpace:
    """Numbers every term. Pass `numbers` to keep them stable while the taxonomy changes."""

    def __init__(self, taxonomy: Taxonomy, numbers: Mapping[tuple[str, str], int] | None = None) -> None:
        keys = [(axis.name, code) for axis in taxonomy.values() for code in axis.terms]
        self.taxonomy = taxonomy
        self.axes = list(taxonomy)
        self.numbers = numbers or {key: number for number, key in enumerate(keys)}
        self.size = max(self.numbers.values(), default=0) + 1
        self.on_axis: Floats = np.zeros((self.size, len(self.axes)))
        self._current = np.arange(self.size, dtype=np.int32)
        lineages: list[list[int]] = [[] for _ in range(self.size)]
        for name, code in keys:
            number, axis = self.numbers[name, code], taxonomy[name]
            self.on_axis[number, self.axes.index(name)] = 1
            self._current[number] = self.numbers[name, axis.current(code)]
            lineages[number] = [self.numbers[name, ancestor] for ancestor in axis.ancestors(code)]
        rows = TermRows.of(lineages)
        self.ancestors = csr_array(
            (np.ones(len(rows.terms)), rows.terms, rows.starts), (self.size, self.size)
        )
        self.descendants = self.ancestors.T.tocsr()

    def rows(self, cases: Iterable[Tags]) -> TermRows:
        return TermRows.of(
            [[self.numbers[axis, code] for axis, codes in tags.items() for code in codes] for tags in cases]
        )

    def direct(self, rows: TermRows) -> csr_array:
        """The binary case-by-term matrix, after replacements."""
        entries = (np.ones(len(rows.terms)), self._current[rows.terms], rows.starts.copy())
        matrix = csr_array(entries, (len(rows), self.size))
        matrix.sum_duplicates()
        matrix.data[:] = 1
        return matrix

    def with_ancestors(self, direct: csr_array) -> csr_array:
        matrix = direct @ self.ancestors
        matrix.data[:] = 1
        return matrix

    def sum_by_axis(self, matrix: csr_array, values: Floats | None = None) -> Floats:
        """For each case and axis, the sum of its terms' values, or their number."""
        return np.asarray(matrix @ (self.on_axis if values is None else self.on_axis * values[:, None]))
