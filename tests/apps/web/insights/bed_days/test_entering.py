from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.insights.models import BedDays

FEBRUARY = date(2025, 2, 1)
ADDRESS = f"/bed-days/?month={FEBRUARY}"


def test_a_typed_count_is_saved_for_the_month(cast, units, browser):
    browser(cast.officer).post(ADDRESS, {"save": 1, f"unit-{units.alder.pk}": 700})
    assert list(BedDays.objects.values_list("unit", "month", "count")) == [(units.alder.pk, FEBRUARY, 700)]


def test_an_emptied_field_removes_its_entry(cast, units, browser):
    BedDays.objects.create(unit=units.alder, month=FEBRUARY, count=700)
    browser(cast.officer).post(ADDRESS, {"save": 1, f"unit-{units.alder.pk}": ""})
    assert not BedDays.objects.exists()


def test_an_uploaded_file_is_imported(cast, browser):
    upload = SimpleUploadedFile("beds.csv", b"unit,month,bed-days\nAlder,2025-02,1200")
    browser(cast.officer).post(ADDRESS, {"upload": 1, "file": upload})
    assert BedDays.objects.get().count == 1200


def test_an_officer_cannot_enter_another_sites_bed_days(cast, units, api):
    entry = {"unit": units.larch.pk, "month": FEBRUARY, "count": 5}
    assert api(cast.officer).post("/api/v1/bed-days/", entry).status_code == 403
