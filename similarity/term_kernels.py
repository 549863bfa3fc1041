"""The compiled loops over cases' terms."""

import numpy as np
from numpy import uint64

from similarity.compiling import compiled
from similarity.space import Floats, Integers, Mask

LANES = 4  # query terms that `best_matches` takes at once


@compiled
def within_reach(
    start: int,
    allowed: Mask,
    starts: Integers,
    terms: Integers,
    confidences: Integers,
    reach: Floats,
    needed: float,
    rest: float,
) -> tuple[Integers, Floats]:
    """The rows whose terms' reach is short of `needed` by at most `rest`, and by how much."""
    rows, lacking, kept = np.empty(len(allowed), np.int64), np.empty(len(allowed)), uint64(0)
    for n in range(len(allowed)):
        if allowed[n]:
            total = 0.0
            for entry in range(uint64(starts[uint64(start + n)]), uint64(starts[uint64(start + n + 1)])):
                total += reach[np.uint32(terms[entry])] * confidences[entry]
            rows[kept], lacking[kept] = start + n, needed - total * (1 / 255)
            kept += uint64(lacking[kept] <= rest)
    return rows[:kept], lacking[:kept]


@compiled
def sums_by_axis(
    rows: Integers,
    starts: Integers,
    terms: Integers,
    confidences: Integers,
    strengths: Floats,
    column_of: Integers,
    columns: int,
    expansion_starts: Integers,
    expansion: Integers,
    values: Floats,
) -> Floats:
    """Expand each term (to itself, or with its ancestors) and sum two `values` of each, once a row.

    Each counts at its strength. The result is three row-by-axis matrices: the sums and the greatest strength.
    """
    sums = np.zeros((3, len(rows), columns))
    counted, counted_in = np.zeros(len(values)), np.full(len(values), -1)
    for n in range(len(rows)):
        entry, stop = uint64(starts[rows[n]]), uint64(starts[rows[n] + 1])
        while entry < stop:
            column, first, second, strongest = column_of[np.uint32(terms[entry])], 0.0, 0.0, 0.0
            while entry < stop and column_of[np.uint32(terms[entry])] == column:
                term, strength = np.uint32(terms[entry]), strengths[confidences[entry]]
                position, end = uint64(expansion_starts[term]), uint64(expansion_starts[term + uint64(1)])
                while position < end:
                    member = uint64(expansion[position])
                    before = counted[member] * (counted_in[member] == n)
                    gain = max(strength - before, 0.0)
                    counted[member], counted_in[member] = before + gain, n
                    first += gain * values[member, 0]
                    second += gain * values[member, 1]
                    position += uint64(1)
                strongest = max(strongest, strength)
                entry += uint64(1)
            if column >= 0:
                sums[0, n, column] += first
                sums[1, n, column] += second
                sums[2, n, column] = max(sums[2, n, column], strongest)
    return sums


@compiled
def best_matches(
    rows: Integers, starts: Integers, terms: Integers, confidences: Integers, strengths: Floats, lin: Floats
) -> Floats:
    """For each row and column of `lin` (a query term), the best among the row's terms."""
    best = np.empty((len(rows), lin.shape[1]))
    for n in range(len(rows)):
        start, stop = uint64(starts[rows[n]]), uint64(starts[rows[n] + 1])
        for block in range(lin.shape[1] // LANES):
            at, a, b, c, d = block * LANES, 0.0, 0.0, 0.0, 0.0  # these stay in registers
            for entry in range(start, stop):
                term, strength = np.uint32(terms[entry]), strengths[confidences[entry]]
                a, b = max(a, strength * lin[term, at]), max(b, strength * lin[term, at + 1])
                c, d = max(c, strength * lin[term, at + 2]), max(d, strength * lin[term, at + 3])
            best[n, at], best[n, at + 1], best[n, at + 2], best[n, at + 3] = a, b, c, d
    return best
