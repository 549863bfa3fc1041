"""How far raters agree on a scale: the intraclass correlations of Shrout and Fleiss (1979)."""

import numpy as np

from similarity.space import Floats, Mask

_FORMS = ("ICC(1,1)", "ICC(2,1)", "ICC(3,1)", "ICC(1,k)", "ICC(2,k)", "ICC(3,k)")
_ROUNDING_ERROR = 1e-12


def intraclass_correlations(ratings: Floats) -> dict[str, float | None]:
    """Take ratings of shape (targets, raters), and return the six forms by name, such as "ICC(2,1)".

    A form is None with fewer than two targets or raters, with a missing (NaN) rating, or with no variance
    to share out.
    """
    if not _has_two_of_each(ratings) or not np.isfinite(ratings).all():
        return dict.fromkeys(_FORMS)
    targets, raters = ratings.shape
    shifted = ratings - ratings[0, 0]  # Equal ratings then leave exact zeros.
    from_target_mean = shifted - shifted.mean(axis=1, keepdims=True)
    residuals = from_target_mean - from_target_mean.mean(axis=0)

    # These are the paper's mean squares: BMS, JMS, WMS and EMS.
    between = raters * shifted.mean(axis=1).var(ddof=1)
    between_raters = targets * shifted.mean(axis=0).var(ddof=1)
    within = (from_target_mean**2).sum() / (targets * (raters - 1))
    error = (residuals**2).sum() / ((targets - 1) * (raters - 1))
    rater_effect = between_raters - error

    least_denominator = _ROUNDING_ERROR * shifted.var()

    def ratio(numerator: float, denominator: float) -> float | None:
        return float(numerator / denominator) if denominator > least_denominator else None

    return {
        "ICC(1,1)": ratio(between - within, between + (raters - 1) * within),
        "ICC(2,1)": ratio(between - error, between + (raters - 1) * error + raters * rater_effect / targets),
        "ICC(3,1)": ratio(between - error, between + (raters - 1) * error),
        "ICC(1,k)": ratio(between - within, between),
        "ICC(2,k)": ratio(between - error, between + rater_effect / targets),
        "ICC(3,k)": ratio(between - error, between),
    }


def well_agreed(ratings: Floats, least: float = 0.7) -> Mask:
    """Drop the most disputed targets until ICC(2,1) reaches `least` (Pakhomov 2010).

    Takes ratings of shape (targets, raters). Returns which targets are left, shape (targets,). None are left
    if it is never reached. A target with a missing (NaN) rating is always dropped.
    """
    is_kept = np.zeros(len(ratings), np.bool_)
    if not _has_two_of_each(ratings):
        return is_kept
    fully_rated = np.flatnonzero(np.isfinite(ratings).all(axis=1))
    least_disputed_first = fully_rated[np.argsort(ratings[fully_rated].std(axis=1), kind="stable")]
    for count in range(len(fully_rated), 1, -1):
        targets = least_disputed_first[:count]
        agreement = intraclass_correlations(ratings[targets])["ICC(2,1)"]
        if agreement is not None and agreement >= least:
            is_kept[targets] = True
            break
    return is_kept


def fullest_panel(ratings: Floats) -> Mask:
    """The raters to compare, since an intraclass correlation needs each of them to have rated each target.

    Takes ratings of shape (targets, raters), with NaN where one is missing. Raters are dropped one by one,
    and the panel whose shared targets hold the most ratings wins. Returns who is on it, shape (raters,).
    Nobody is, if no two raters are found to share two targets.
    """
    is_rated = np.isfinite(ratings)
    panel = list(range(ratings.shape[1]))
    best_panel: list[int] = []
    most_ratings = 0
    while len(panel) >= 2:
        targets = _targets_shared_by(panel, is_rated)
        if targets >= 2 and targets * len(panel) > most_ratings:
            best_panel = list(panel)
            most_ratings = targets * len(panel)
        panel.remove(_most_limiting(panel, is_rated))
    return np.isin(np.arange(ratings.shape[1]), best_panel)


def _targets_shared_by(panel: list[int], is_rated: Mask) -> int:
    return int(is_rated[:, panel].all(axis=1).sum())


def _most_limiting(panel: list[int], is_rated: Mask) -> int:
    """The rater without whom the others share the most targets. Of equals, the one who rated the fewest."""

    def gain_from_dropping(rater: int) -> tuple[int, int]:
        others = [other for other in panel if other != rater]
        return _targets_shared_by(others, is_rated), -int(is_rated[:, rater].sum())

    return max(panel, key=gain_from_dropping)


def _has_two_of_each(ratings: Floats) -> bool:
    return ratings.ndim == 2 and min(ratings.shape) >= 2
