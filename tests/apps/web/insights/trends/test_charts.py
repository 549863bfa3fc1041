import csv
import html
import io
import re

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.periods import months_on
from tests.apps.insights.archives import add_events


@pytest.fixture
def falls(cast, units, term, api):
    """The filter for falls. The officer sees 63, and Alder has bed-days for the last five months."""
    add_events(units.alder, range(0, 200, 5), "ST13", "ST14", triaged_on=today())
    add_events(units.birch, range(0, 200, 9), "ST14")
    add_events(units.larch, range(0, 200, 7), "ST13")
    add_events(units.alder, [3], "ST13", set_aside="A test")
    for months_ago in range(1, 6):
        entry = {"unit": units.alder.pk, "month": months_on(today(), -months_ago), "count": 500}
        api(cast.officer).post("/api/v1/bed-days/", entry)
    return {"terms": term("ST12").pk}


@pytest.fixture
def trends(cast, api):
    return lambda **query: api(cast.officer).get("/api/v1/trends/", query).json()


def test_the_points_add_up_to_the_events_that_the_user_sees(falls, trends):
    counts = trends(**falls)
    assert sum(point["events"] for point in counts["trend"]["points"]) == counts["breakdown"]["events"] == 63


def test_only_this_month_is_unfinished(falls, trends):
    points = trends(**falls)["trend"]["points"]
    assert [point["unfinished"] for point in points][-2:] == [False, True]


def test_every_point_lists_its_own_count(falls, trends, cast, api):
    client = api(cast.officer)
    counts = trends(**falls)
    rates = trends(**falls, rates="true")
    for point in counts["trend"]["points"] + rates["trend"]["points"] + counts["triage"]["points"]:
        listed = client.get("/api/v1/events/", {**falls, **point["filter"]}).json()
        assert listed["count"] == point["events"]


def test_a_rate_is_per_thousand_bed_days(falls, trends):
    points = trends(**falls, rates="true")["trend"]["points"]
    assert [point["value"] / point["events"] for point in points] == [2] * 5


def test_the_share_so_far_counts_each_event_once(falls, trends):
    bars = trends(**falls)["breakdown"]["bars"]
    assert [(bar["events"], bar["share_so_far"]) for bar in bars] == [(63, 1), (40, 1)]


def test_every_cell_of_the_heat_map_exports_its_own_count(falls, cast, browser):
    officer = browser(cast.officer)
    cells = re.findall(r'class="heat-\d"><a href="([^"]+)">(\d+)', officer.text("/trends/", **falls))
    assert [count for _, count in cells] == ["40", "40", "23"]
    for url, count in cells:
        exported = officer.text(html.unescape(url).replace("/events/", "/events/export/"))
        assert len(list(csv.DictReader(io.StringIO(exported)))) == int(count)


def test_rare_events_get_a_t_chart_with_a_point_each(cast, units, api):
    add_events(units.alder, [400, 300, 300, 120, 10], "ST13")
    trend = api(cast.manager).get("/api/v1/trends/").json()["trend"]
    assert trend["chart"] == "t"
    assert [point["value"] for point in trend["points"]] == [100, 0, 180, 110]


def test_a_t_chart_of_too_few_events_shows_counts_and_says_why(units, trends):
    add_events(units.alder, [100, 10], "ST13")
    assert "A t chart takes 4 to 300 events, so this shows counts." in trends(chart="t")["trend"]["notes"]


def test_part_of_a_month_signals_once_it_is_over_the_limit(units, trends):
    add_events(units.alder, [*range(0, 300, 7), *[0] * 30], "ST13")
    trend = trends(chart="c")["trend"]
    assert trend["points"][-1]["signal"]
    assert "already above the upper limit" in trend["signals"][0]


@pytest.mark.parametrize("page", ["trends", "board-pack", "compare"])
def test_extreme_periods_are_answered(cast, units, browser, page):
    add_events(units.alder, [5], "ST13")
    officer = browser(cast.officer)
    for query in ("since=0001-01-01", "until=0001-01-01", "since=9999-12-31", "until=9999-12-31"):
        assert officer.get(f"/{page}/?{query}").status_code == 200
