"""The compiled loops over cases' terms.

Each takes the `starts`, `terms` and `confidences` of a `TermRows` as separate arrays. `strengths`,
shape (256,), says how much a term counts at each confidence.
"""

import numpy as np
from numpy import uint64

from similarity.compiling import compiled
from similarity.space import CONFIRMED, Floats, Integers, Mask

LANES = 4  # `best_matches` takes this many query terms at once.


@compiled
def within_reach(
    start: int,
    allowed: Mask,
    starts: Integers,
    terms: Integers,
    confidences: Integers,
    reach: Floats,
    needed: float,
    most_shortfall: float,
) -> tuple[Integers, Floats]:
    """Find the rows whose terms could bring them within `most_shortfall` of the `needed` score.

    `allowed` covers a block of rows from row `start`. `reach`, shape (terms,), is the most that each term
    can add. Returns the numbers of those rows, and how far at least each falls short.
    """
    rows = np.empty(len(allowed), np.int64)
    shortfalls = np.empty(len(allowed))
    kept = uint64(0)
    for offset in range(len(allowed)):
        if allowed[offset]:
            first = uint64(starts[uint64(start + offset)])
            stop = uint64(starts[uint64(start + offset + 1)])
            total = 0.0
            for entry in range(first, stop):
                total += reach[np.uint32(terms[entry])] * confidences[entry]
            # Every row is written, and overwritten by the next unless it is kept. That spares a branch.
            rows[kept] = start + offset
            shortfalls[kept] = needed - total * (1 / CONFIRMED)
            kept += uint64(shortfalls[kept] <= most_shortfall)
    return rows[:kept], shortfalls[:kept]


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
    """Expand each term of these `rows`, to itself or with its ancestors, and sum the members' `values`.

    Term t expands to `expansion[expansion_starts[t]:expansion_starts[t + 1]]`. A member counts once a row,
    at its greatest strength. `values` has the shape (terms, 2). `column_of`, shape (terms,), is the column
    of each term's axis, or -1 to leave it out.

    Returns the shape (3, rows, columns): the sum of each of the two values, and the greatest strength.
    """
    sums = np.zeros((3, len(rows), columns))
    # The strength at which each member has been counted, and for which row. Nothing then needs clearing.
    counted = np.zeros(len(values))
    counted_for = np.full(len(values), -1)
    for place in range(len(rows)):
        entry = uint64(starts[rows[place]])
        stop = uint64(starts[rows[place] + 1])
        while entry < stop:
            # A run of terms on one axis is summed in registers, and stored once.
            column = column_of[np.uint32(terms[entry])]
            shared = 0.0
            size = 0.0
            strongest = 0.0
            while entry < stop and column_of[np.uint32(terms[entry])] == column:
                term = np.uint32(terms[entry])
                strength = strengths[confidences[entry]]
                position = uint64(expansion_starts[term])
                end = uint64(expansion_starts[term + uint64(1)])
                while position < end:
                    member = uint64(expansion[position])
                    before = counted[member] * (counted_for[member] == place)
                    gain = max(strength - before, 0.0)
                    counted[member] = before + gain
                    counted_for[member] = place
                    shared += gain * values[member, 0]
                    size += gain * values[member, 1]
                    position += uint64(1)
                strongest = max(strongest, strength)
                entry += uint64(1)
            if column >= 0:
                sums[0, place, column] += shared
                sums[1, place, column] += size
                sums[2, place, column] = max(sums[2, place, column], strongest)
    return sums


@compiled
def best_matches(
    rows: Integers, starts: Integers, terms: Integers, confidences: Integers, strengths: Floats, lin: Floats
) -> Floats:
    """Find each query term's best match among the terms of each of these `rows`.

    `lin` has the shape (terms, query terms), padded to a multiple of `LANES` columns. Returns the greatest
    similarity times strength, shape (rows, query terms).
    """
    best = np.empty((len(rows), lin.shape[1]))
    for place in range(len(rows)):
        start = uint64(starts[rows[place]])
        stop = uint64(starts[rows[place] + 1])
        for block in range(lin.shape[1] // LANES):
            column = block * LANES
            # Four separate variables stay in registers, where an array would not.
            best_0 = 0.0
            best_1 = 0.0
            best_2 = 0.0
            best_3 = 0.0
            for entry in range(start, stop):
                term = np.uint32(terms[entry])
                strength = strengths[confidences[entry]]
                best_0 = max(best_0, strength * lin[term, column])
                best_1 = max(best_1, strength * lin[term, column + 1])
                best_2 = max(best_2, strength * lin[term, column + 2])
                best_3 = max(best_3, strength * lin[term, column + 3])
            best[place, column] = best_0
            best[place, column + 1] = best_1
            best[place, column + 2] = best_2
            best[place, column + 3] = best_3
    return best
