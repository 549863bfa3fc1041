"""Adding units, and giving the server its address."""

from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.accounts.models import Unit


def test_units_come_typed_or_from_a_file_and_never_twice(cast, browser):
    admin = browser(cast.admin)
    admin.post("/units/", {"site": "north", "units": "Cedar\n\nALDER\n"})
    upload = SimpleUploadedFile(
        "u.csv", b"Our wards\nHospital;Ward;clinical area\nEast;Elm;Cardiology\nNorth;cedar;\n"
    )
    admin.post("/units/", {"file": upload})
    assert [unit.name for unit in Unit.objects.all()] == ["Elm", "Alder", "Birch", "Cedar", "Larch"]
    assert [term.code for term in Unit.objects.get(name="Elm").terms.all()] == ["CA03"]
    assert "No safety officer covers East" in admin.text("/setup/")
    bad = SimpleUploadedFile("u.csv", b"site,unit,Clinical area\nEast,Oak,\nEast,Ash,Wizardry\n")
    assert "Row 3, column “Clinical area”" in admin.post("/units/", {"file": bad}).text
    assert Unit.objects.count() == 5


def test_the_server_answers_only_to_the_address_it_was_given(cast, browser):
    def status():
        return browser().get("/report/", HTTP_HOST="safety.example.org:8000").status_code

    assert status() == 400
    browser(cast.admin).post("/setup/address/", {"address": "Safety.example.org:8000/report/"})
    assert status() == 200
