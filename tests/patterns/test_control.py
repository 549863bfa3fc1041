import pytest

from patterns.control import ChartKind, Rule, control_chart, suitable_kind

WORKED = [12, 9, 14, 11, 10, 13, 8, 12, 11, 15, 10, 26]


@pytest.mark.parametrize(
    ("kind", "limits"), [(ChartKind.XMR, (3.539, 21.627)), (ChartKind.C, (1.941, 23.225))]
)
def test_the_worked_example_has_its_limits_and_one_signal(kind, limits):
    chart = control_chart(kind, WORKED)
    assert (chart.lower[0], chart.upper[0]) == pytest.approx(limits, abs=5e-4)
    assert [(signal.rule, signal.points, signal.is_up) for signal in chart.signals] == [
        (Rule.OUTSIDE, [11], True)
    ]


def test_u_limits_follow_the_exposure():
    chart = control_chart(ChartKind.U, [4, 16, 0], [1, 4, 0.1])
    rate = 20 / 5.1
    assert chart.upper == pytest.approx([rate + 3 * (rate / exposure) ** 0.5 for exposure in (1, 4, 0.1)])
    assert chart.lower[0] == 0 < chart.lower[1]


def test_t_limits_are_an_individuals_chart_transformed_back():
    chart = control_chart(ChartKind.T, [2**3.6, 3**3.6, 2**3.6, 3**3.6])
    assert chart.centre == pytest.approx(2.5**3.6)
    assert chart.upper[0] == pytest.approx(5.16**3.6)
    assert chart.lower[0] == pytest.approx(0)


@pytest.mark.parametrize(
    ("later", "run", "found"),
    [
        ([101, 103, 102, 104, 101, 103, 102], 7, [Rule.SHIFT]),
        ([101, 103, 102, 104, 101, 103], 7, []),
        ([101, 103, 102, 104, 101, 103], 6, [Rule.SHIFT]),
        ([97, 98, 99, 101, 102, 103], 7, [Rule.DRIFT]),
        ([125, 103, 124], 7, [Rule.NEAR_LIMIT]),
        ([125, 97, 124], 7, []),
    ],
)
def test_later_points_signal_against_fixed_limits(later, run, found):
    chart = control_chart(ChartKind.C, [105, 95, 105, 95, *later], baseline=4, run=run)
    assert [signal.rule for signal in chart.signals] == found


def test_rare_events_suit_a_t_chart():
    assert suitable_kind([0, 1, 0, 0, 2, 1]) == ChartKind.T


def test_poisson_counts_suit_a_c_chart():
    assert suitable_kind(WORKED) == ChartKind.C


def test_poisson_rates_suit_a_u_chart():
    assert suitable_kind(WORKED, [1] * 12) == ChartKind.U


def test_widely_scattered_counts_suit_an_xmr_chart():
    assert suitable_kind([600, 700, 580, 720, 610, 690, 560, 730]) == ChartKind.XMR
