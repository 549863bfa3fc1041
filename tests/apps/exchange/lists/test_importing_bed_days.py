from datetime import date

import pytest

from ontology.tables import TableError
from pse_reporting.exchange.lists.bed_days import import_bed_days
from pse_reporting.insights.models import BedDays


@pytest.mark.parametrize(
    "text",
    [
        "unit,month,bed-days\nAlder,2025-02,1200\nAlder,2025-03,800",
        "Occupancy\n\nWARD;Period;OBDs\nalder;01/02/2025;1.200\nalder;01/03/2025;800,0\nTotal;;2000",
        'Ward,Feb-25,Mar-25,Total\nAlder,"1,200",800,2000\nBirch,,,',
        "unit,year,month,patient days\nAlder,2025,2,1200\nAlder,2025,March,800",
    ],
)
def test_bed_days_are_read_as_people_save_them(text, cast):
    import_bed_days(actor=cast.officer, data=text.encode())
    assert list(BedDays.objects.values_list("month", "count")) == [
        (date(2025, 2, 1), 1200),
        (date(2025, 3, 1), 800),
    ]


def test_bed_days_with_a_problem_change_nothing(cast):
    with pytest.raises(TableError, match=r"Row 3.*None of your units is called “Larch”"):
        import_bed_days(actor=cast.officer, data=b"unit,month,bed-days\nAlder,2025-02,9\nLarch,2025-02,9")
    assert not BedDays.objects.exists()
