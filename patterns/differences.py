"""Whether two counts differ by more than chance, allowing for the time or bed-days behind each."""

import scipy

_RARELY = 0.05


def differ_beyond_chance(
    count: int, exposure: float, other_count: int, other_exposure: float, *, chosen_from: int = 1
) -> bool:
    """Test whether two Poisson counts have one rate, by the exact binomial test of how they share their sum.

    Args:
        count: The events of one group.
        exposure: What they are counted over, such as its bed-days.
        other_count: The events of the other group.
        other_exposure: What those are counted over.
        chosen_from: Of how many groups the first is the most extreme. The test is that many times stricter.

    Returns:
        Whether chance would give so large a difference less than one time in twenty.
    """
    total = count + other_count
    if not (total and exposure and other_exposure):
        return False
    test = scipy.stats.binomtest(count, total, exposure / (exposure + other_exposure))
    return bool(test.pvalue < _RARELY / chosen_from)
