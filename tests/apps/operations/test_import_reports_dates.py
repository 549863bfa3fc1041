"""The ways of writing a date that `pse import_reports` reads, and those that it will not guess."""

from datetime import date

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Event


@pytest.mark.parametrize(
    ("column", "arguments"),
    [
        (["04/03/2019", "25/12/2019"], []),
        (["3/4/19", "12/25/19"], []),
        (["04/03/2019"], ["--date-order", "dmy"]),
        (["2019-03-04"], ["--date-order", "dmy"]),
        (["Mon 04/03/2019"], ["--date-order", "dmy"]),
        (["14:30 04/03/2019", "25/04/2019"], []),
        (["040319", "310319"], []),
        (["04032019", "25122019"], []),
        (["19-03-04"], ["--date-order", "ymd"]),
        (["2019-03-04 14.30"], []),
        (["4.3.2019"], []),
        (["4 Mar 2019"], []),
        (['"March 4th, 2019"'], []),
        (["04-MAR-19"], []),
        (["43528"], []),
        (["2019/03/04"], []),
        (["20190304"], []),
        (["2019-03-04T00:00:00Z"], []),
    ],
)
def test_dates_are_read_as_people_write_them(pse, column, arguments):
    rows = "".join(f"{number},{day},Text\n" for number, day in enumerate(column))
    pse("import_reports", "id,Occurred on,narrative\n" + rows, *arguments)
    assert Event.objects.get(reference="0").occurred_on == date(2019, 3, 4)


@pytest.mark.parametrize(
    ("day", "message"),
    [
        ("04/03/2019", "day/month or month/day"),
        ("Mon 04/03/2019", "day/month"),
        ("24-03-15", "its year"),
        ("4 March", "not a date"),
        ("2999-01-01", "today"),
    ],
)
def test_an_unclear_date_is_never_guessed(pse, day, message):
    with pytest.raises(CommandError, match=message):
        pse("import_reports", f"id,occurred_on,narrative\n1,{day},Text\n")
