"""Adding units, and giving the server its address."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.accounts.models import Unit

OUR_WARDS = b"Our wards\nHospital;Ward;clinical area\nEast;Elm;Cardiology\nNorth;cedar;\n"


@pytest.fixture
def admin(cast, browser):
    return browser(cast.admin)


def upload(admin, data):
    return admin.post("/units/", {"file": SimpleUploadedFile("u.csv", data)})


def test_units_come_typed_or_from_a_file_and_never_twice(admin):
    admin.post("/units/", {"site": "north", "units": "Cedar\n\nALDER\n"})
    upload(admin, OUR_WARDS)
    assert [unit.name for unit in Unit.objects.all()] == ["Elm", "Alder", "Birch", "Cedar", "Larch"]


def test_a_unit_from_a_file_gets_its_clinical_area(admin):
    upload(admin, OUR_WARDS)
    assert [term.code for term in Unit.objects.get(name="Elm").terms.all()] == ["CA03"]


def test_the_checklist_names_a_new_site_that_has_no_officer(admin):
    upload(admin, OUR_WARDS)
    assert "No safety officer covers East" in admin.text("/setup/")


def test_a_file_with_an_error_adds_no_unit(admin):
    upload(admin, OUR_WARDS)
    page = upload(admin, b"site,unit,Clinical area\nEast,Oak,\nEast,Ash,Wizardry\n")
    assert "Row 3, column “Clinical area”" in page.text
    assert Unit.objects.count() == 5


def test_neither_typed_units_nor_a_file_is_refused(admin):
    assert "Either type the units or choose a file." in admin.post("/units/", {"site": "North"}).text


def test_the_server_answers_only_to_the_address_it_was_given(admin, browser):
    def status():
        return browser().get("/report/", HTTP_HOST="safety.example.org:8000").status_code

    assert status() == 400
    admin.post("/setup/address/", {"address": "Safety.example.org:8000/report/"})
    assert status() == 200


def test_the_checklist_is_all_set_once_its_last_step_is_done(admin):
    assert "All set." not in admin.text("/setup/")
    admin.post("/setup/address/", {"address": "localhost"})
    assert "All set." in admin.text("/setup/")
