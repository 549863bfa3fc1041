"""What a chart says of few events, and how it writes small values."""

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.models import BedDays
from pse_reporting.insights.periods import months_on
from pse_reporting.insights.trends.layout import written
from tests.apps.insights.archives import add_events


@pytest.fixture
def one_fall(units, term):
    """The filter for falls, of which there was one in two years of 800 bed-days a month."""
    add_events(units.alder, [800], "ST19")
    add_events(units.alder, [40], "ST13")
    months = [months_on(today(), -months_ago) for months_ago in range(1, 25)]
    BedDays.objects.bulk_create(BedDays(unit=units.alder, month=month, count=800) for month in months)
    return {"terms": term("ST12").pk}


@pytest.mark.parametrize("options", [{}, {"chart": "xmr"}, {"rates": "true"}])
def test_one_fall_in_two_years_is_no_signal(one_fall, options, cast, api):
    trend = api(cast.officer).get("/api/v1/trends/", {**one_fall, **options}).json()["trend"]
    assert trend["chart"]
    assert trend["signals"] == []


def test_a_small_rate_is_shown_to_two_figures(one_fall, cast, browser):
    assert "0.052 on average" in browser(cast.officer).text("/trends/", **one_fall, rates="on")


def test_the_centre_of_a_t_chart_is_not_called_an_average(units, cast, browser):
    add_events(units.alder, [400, 300, 200, 100], "ST13")
    assert "Usually about 100" in browser(cast.officer).text("/trends/")


@pytest.mark.parametrize(
    ("value", "words"),
    [(0, "0"), (0.00413, "0.0041"), (0.04, "0.04"), (0.999, "1"), (1.14, "1.1"), (10, "10"), (200.04, "200")],
)
def test_only_zero_is_written_as_zero(value, words):
    assert written(value) == words
