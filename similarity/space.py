"""A taxonomy as arrays, and cases as sparse rows of term numbers."""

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
CONFIRMED = 255

Array = TypeVar("Array", bound=NDArray[Any])


def frozen(array: Array) -> Array:
    """Read-only, like a memory-mapped array, so that one compiled kernel serves both."""
    array.flags.writeable = False
    return array


def flatten(rows: Sequence[Iterable[Any]], kind: DTypeLike) -> NDArray[Any]:
    return frozen(np.fromiter(chain.from_iterable(rows), kind))


def starts_of(rows: Sequence[Any]) -> Integers:
    return frozen(np.cumsum([0, *map(len, rows)], dtype=np.int64))


def entries_of(starts: Integers, rows: Integers) -> tuple[Integers, Integers]:
    """The positions of these rows' entries, and for each the row's place in `rows`."""
    first, lengths = starts[rows], starts[rows + 1] - starts[rows]
    owner = np.repeat(np.arange(len(rows)), lengths)
    return (first - np.cumsum(lengths) + lengths)[owner] + np.arange(len(owner)), owner


@dataclass(frozen=True)
class TermRows:
    """Row i holds the term numbers `terms[starts[i]:starts[i + 1]]`, as they were tagged or suggested."""

    starts: Integers
    terms: Integers
    confidences: Integers  # in 255ths

    @classmethod
    def of(cls, rows: Sequence[Mapping[int, float]]) -> "TermRows":
        levels = [
            [CONFIRMED if c >= 1 else min(round(c * 255), CONFIRMED - 1) for c in row.values()]
            for row in rows
        ]
        return cls(starts_of(rows), flatten(rows, np.int32), flatten(levels, np.uint8))

    def __len__(self) -> int:
        return len(self.starts) - 1


class TermSpace:
    """Numbers every term. Pass `numbers` to keep them stable while the taxonomy changes."""

    def __init__(self, taxonomy: Taxonomy, numbers: Mapping[tuple[str, str], int] | None = None) -> None:
        keys = [(axis.name, code) for axis in taxonomy.values() for code in axis.terms]
        self.taxonomy = taxonomy
        self.axes = list(taxonomy)
        self.numbers = numbers or {key: number for number, key in enumerate(keys)}
        self.size = max(self.numbers.values(), default=0) + 1
        self.axis_of = np.full(self.size, len(self.axes))  # one past the last, for a number with no term
        self.current = np.arange(self.size)
        lineages: list[list[int]] = [[] for _ in range(self.size)]
        for name, code in keys:
            number, axis = self.numbers[name, code], taxonomy[name]
            self.axis_of[number] = self.axes.index(name)
            self.current[number] = self.numbers[name, axis.current(code)]
            lineages[number] = [self.numbers[name, ancestor] for ancestor in axis.ancestors(code)]
        members = flatten(lineages, np.int64).copy()
        self.ancestors = csr_array(
            (np.ones(len(members)), members, starts_of(lineages).copy()), (self.size,) * 2
        )
        self.descendants = self.ancestors.T.tocsr()

    def holdings(self, cases: TermRows, rows: Integers, least_confidence: float = 1) -> csr_array:
        """For each of these rows, whether it counts under each term."""
        entries, owner = entries_of(cases.starts, rows)
        sure = cases.confidences[entries] >= least_confidence * CONFIRMED
        tagged = (np.ones(sure.sum(), np.float32), (owner[sure], cases.terms[entries[sure]]))
        return csr_array(csr_array(tagged, (len(rows), self.size)) @ self.ancestors > 0)

    def rows(self, cases: Iterable[Confidences]) -> TermRows:
        return TermRows.of(
            [
                {self.numbers[axis, code]: c for axis, own in case.items() for code, c in own.items()}
                for case in cases
            ]
        )
