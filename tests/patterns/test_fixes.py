import pytest

from patterns.fixes import Period, Verdict, judge_fix


def months(events, others, count):
    return [Period(events, others)] * count


def test_a_halving_is_fewer():
    halved = judge_fix(months(8, 300, 18), months(4, 300, 12))
    assert halved.verdict == Verdict.FEWER
    assert halved.ratio == pytest.approx(0.5, abs=0.01)
    assert halved.low < 0.5 < halved.high < 1


def test_a_doubling_is_more():
    assert judge_fix(months(4, 300, 18), months(8, 300, 12)).verdict == Verdict.MORE


def test_a_fall_in_all_reporting_is_no_success():
    effect = judge_fix(months(8, 300, 18), months(4, 150, 12))
    assert effect.verdict == Verdict.NO_CLEAR_CHANGE
    assert 0.3 < effect.smallest_drop < 0.6


def test_scatter_widens_the_interval():
    steady = judge_fix(months(6, 300, 18), months(3, 300, 12))
    bursty = judge_fix([Period(0, 300), Period(0, 300), Period(18, 300)] * 6, months(3, 300, 12))
    assert steady.verdict == Verdict.FEWER
    assert bursty.verdict == Verdict.NO_CLEAR_CHANGE


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (months(8, 300, 18), months(0, 300, 2)),
        (months(0, 300, 18), months(0, 300, 18)),
        ([], []),
    ],
)
def test_little_data_is_too_early(before, after):
    assert judge_fix(before, after).verdict == Verdict.TOO_EARLY
