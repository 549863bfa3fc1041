"""How far raters agree on a scale: the intraclass correlations of Shrout and Fleiss (1979)."""

import numpy as np

from similarity.space import Floats, Mask

_FORMS = ("ICC(1,1)", "ICC(2,1)", "ICC(3,1)", "ICC(1,k)", "ICC(2,k)", "ICC(3,k)")


def intraclass_correlations(ratings: Floats) -> dict[str, float | None]:
    """For a row a target and a column a rater.

    None with fewer than two of either, with a missing rating, or with no variance to share out.
    """
    if ratings.ndim != 2 or min(ratings.shape) < 2 or not np.isfinite(ratings).all():
        return dict.fromkeys(_FORMS)
    n, k = ratings.shape
    shifted = ratings - ratings[0, 0]  # so that equal ratings leave exact zeros
    spread = shifted - shifted.mean(axis=1, keepdims=True)
    targets = k * shifted.mean(axis=1).var(ddof=1)
    raters = n * shifted.mean(axis=0).var(ddof=1)
    within = (spread**2).sum() / (n * (k - 1))
    error = ((spread - spread.mean(axis=0)) ** 2).sum() / ((n - 1) * (k - 1))
    fractions = [
        (targets - within, targets + (k - 1) * within),
        (targets - error, targets + (k - 1) * error + k * (raters - error) / n),
        (targets - error, targets + (k - 1) * error),
        (targets - within, targets),
        (targets - error, targets + (raters - error) / n),
        (targets - error, targets),
    ]
    rounding = 1e-12 * shifted.var()
    return {
        form: float(above / below) if below > rounding else None
        for form, (above, below) in zip(_FORMS, fractions, strict=True)
    }


def well_agreed(ratings: Floats, least: float = 0.7) -> Mask:
    """The targets left once the most disputed are dropped and ICC(2,1) reaches `least` (Pakhomov 2010).

    None are left if it never does. A target with a missing rating is always dropped.
    """
    kept = np.zeros(len(ratings), np.bool_)
    if ratings.ndim != 2 or min(ratings.shape) < 2:
        return kept
    complete = np.flatnonzero(np.isfinite(ratings).all(axis=1))
    order = complete[np.argsort(ratings[complete].std(axis=1), kind="stable")]
    for size in range(len(order), 1, -1):
        agreement = intraclass_correlations(ratings[order[:size]])["ICC(2,1)"]
        if agreement is not None and agreement >= least:
            kept[order[:size]] = True
            break
    return kept
