"""Dates and times as people write them."""

from datetime import date, time
from zoneinfo import ZoneInfo

import pytest

from pse_reporting.exchange.spreadsheets.dates import DateOrder, Moment, order_of, parse_clock, parse_moment

TODAY = date(2026, 6, 1)
THIRD_OF_APRIL = date(2024, 4, 3)


def parsed(text, order=None):
    return parse_moment(text, order, ZoneInfo("Europe/London"), TODAY)


@pytest.mark.parametrize(
    ("text", "order", "moment"),
    [
        ("2024-04-03 00:00", None, Moment(THIRD_OF_APRIL)),
        ("3.4.2024", None, Moment(THIRD_OF_APRIL)),
        ("04/03/2024", DateOrder.MONTH_FIRST, Moment(THIRD_OF_APRIL)),
        ("24-04-03", DateOrder.YEAR_FIRST, Moment(THIRD_OF_APRIL)),
        ("Wed 14:30 03/04/2024", DateOrder.DAY_FIRST, Moment(THIRD_OF_APRIL, time(14, 30))),
        ("45385.5", None, Moment(THIRD_OF_APRIL, time(12))),
        ("2024-04-02T23:30Z", None, Moment(THIRD_OF_APRIL, time(0, 30))),
        ("April 2024", None, Moment(date(2024, 4, 1), approximate=True)),
        ("202404", None, Moment(date(2024, 4, 1), approximate=True)),
        ("3 April 68", None, Moment(date(1968, 4, 3))),
    ],
)
def test_a_date_is_parsed_however_it_is_written(text, order, moment):
    assert parsed(text, order) == moment


@pytest.mark.parametrize(
    ("text", "order", "message"),
    [
        ("03/04/2024", None, "could be day/month or month/day"),
        ("24-04-03", None, "could start or end with its year"),
        ("201103", DateOrder.DAY_FIRST, "could be a year and month"),
        ("3 April", None, "is not a date"),
        ("2024-13-01", None, "is not a date"),
        ("last week", None, "is not a date"),
    ],
)
def test_an_unclear_date_is_not_guessed(text, order, message):
    with pytest.raises(ValueError, match=message):
        parsed(text, order)


@pytest.mark.parametrize(
    ("column", "order"),
    [
        (["03/04/2024", "13/04/2024"], DateOrder.DAY_FIRST),
        (["03/04/2024", "04/13/2024"], DateOrder.MONTH_FIRST),
        (["13/04/2024", "04/13/2024"], None),
        (["03/04/2024", "24-04-03"], None),
    ],
)
def test_a_columns_clear_dates_settle_its_order(column, order):
    assert order_of(column, TODAY) == order


@pytest.mark.parametrize("text", ["14:30", "1430", "14.30", "14h30", "2:30 pm"])
def test_a_time_is_parsed_however_it_is_written(text):
    assert parse_clock(text) == time(14, 30)


@pytest.mark.parametrize("text", ["7", "25:00"])
def test_what_is_not_a_time_is_refused(text):
    with pytest.raises(ValueError, match="is not a time"):
        parse_clock(text)
