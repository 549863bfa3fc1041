"""Offsets, times that are bare numbers, and dates that contradict their order."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from pse_reporting.exchange.spreadsheets.dates import (
    DateOrder,
    has_times_as_numbers,
    parse_clock,
    parse_moment,
)

TODAY = date(2026, 6, 1)


def instant(text, zone=UTC):
    moment = parse_moment(text, None, zone, TODAY)
    return datetime.combine(moment.day, moment.clock).isoformat(" ", "minutes")


@pytest.mark.parametrize(
    "text",
    [
        "Mon Mar 31 2025 23:30:00 GMT+0100",
        "Mon Mar 31 2025 23:30:00 GMT+0100 (British Summer Time)",
        "Mon Mar 31 2025 23:30:00 GMT+0100 (Westeuropäische Sommerzeit)",
        "Mon Mar 31 23:30:00 GMT+01:00 2025",
        "Mon, 31 Mar 2025 23:30:00 +0100 (BST)",
        "Tue Apr 01 2025 04:00:00 GMT+0530",
        "2025-03-31 23:30 UTC+1",
        "2025-03-31 23:30 (UTC+01:00)",
        "2025-03-31 23:30:00 +0100 BST",
        "2025-03-31T23:30:00.000+01:00[Europe/London]",
        "2025-03-31 23:30:00+01",
        "2025-03-31 17:30 GMT\N{MINUS SIGN}05:00",
        "3/31/2025 5:30 PM GMT-5",
        "3/31/2025 5:30 PM -0500",
        "2025-03-31 18:30 EDT",
        "2025-03-31 22:30 GMT",
        "2025-03-31T22:30Z",
    ],
)
def test_a_time_with_a_zone_is_the_instant_that_it_names(text):
    assert instant(text) == "2025-03-31 22:30"


def test_an_abbreviation_has_its_local_meaning():
    assert instant("2025-03-31 22:30 CST", ZoneInfo("Asia/Shanghai")) == "2025-03-31 22:30"


def test_an_unknown_zone_is_not_passed_over():
    with pytest.raises(ValueError, match="“IST” is not known"):
        instant("2025-03-31 22:30 IST")


def test_a_span_of_hours_is_not_an_offset():
    with pytest.raises(ValueError, match="is not a date"):
        instant("2025-03-31 14:00-15:00")


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("45", time(0, 45)),
        ("0", time(0, 0)),
        ("257", time(2, 57)),
        ("1839.0", time(18, 39)),
        ("0005", time(0, 5)),
        ("0.604166667", time(14, 30)),
    ],
)
def test_a_time_may_be_a_bare_number(text, clock):
    assert parse_clock(text) == clock


@pytest.mark.parametrize("text", ["75", "1275", "2500"])
def test_a_number_that_is_no_time_is_refused(text):
    with pytest.raises(ValueError, match="is not a time"):
        parse_clock(text, among_numbers=True)


@pytest.mark.parametrize(
    ("column", "is_so"), [(["7", "1839"], True), (["7", "14", "9:30"], False), (["7", "0930"], False)]
)
def test_only_a_column_that_has_lost_its_zeros_makes_7_mean_minutes(column, is_so):
    assert has_times_as_numbers(column) == is_so


@pytest.mark.parametrize(
    ("text", "order"), [("13/04/2025", DateOrder.MONTH_FIRST), ("04/13/2025 09:00", DateOrder.DAY_FIRST)]
)
def test_a_date_that_contradicts_the_order_is_refused(text, order):
    with pytest.raises(ValueError, match="give another date order"):
        parse_moment(text, order, UTC, TODAY)
