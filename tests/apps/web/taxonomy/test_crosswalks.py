"""Editing crosswalks, and where they are used."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ontology.crosswalks import AHRQ
from pse_reporting.taxonomy.models import Crosswalk


@pytest.fixture
def admin(cast, browser):
    return browser(cast.admin)


@pytest.fixture
def answers(term):
    return {
        "terms": term("ST13").pk,
        "match": "exactMatch",
        "system": AHRQ,
        "target": "Z9",
        "target_label": "Bedside tumble",
    }


@pytest.fixture
def row(admin, answers):
    admin.post("/terms/crosswalks/edit/", answers)
    return Crosswalk.objects.get()


def test_a_downloaded_crosswalk_loads_again_and_is_used_by_imports_and_exports(admin, row, pse):
    sssom = admin.get("/terms/crosswalks/?download=1").text
    Crosswalk.objects.all().delete()
    pse("import_crosswalks", sssom)
    pse("import_reports", "id,narrative,Safety target\n1,Text,bedside tumble\n")
    exported = pse("export_reports")
    assert "ST13" in exported
    assert "Bedside tumble" in exported


def test_a_file_can_be_loaded_on_the_page(admin, row, pse):
    sssom = pse("export_crosswalks")
    row.delete()
    admin.post("/terms/crosswalks/", {"file": SimpleUploadedFile("c.tsv", sssom.encode())})
    assert Crosswalk.objects.get().target == "Z9"


def test_a_correspondence_is_found_by_its_outside_label(admin, row):
    assert "means the same as" in admin.text("/terms/crosswalks/", q="tumble")
    assert "means the same as" not in admin.text("/terms/crosswalks/", q="zebra")


def test_changing_the_outside_code_replaces_the_row(admin, row, answers):
    admin.post(f"/terms/crosswalks/edit/?row={row.pk}", {**answers, "target": "Z10"})
    assert Crosswalk.objects.get().target == "Z10"


def test_editing_a_row_that_is_gone_asks_before_adding_it(admin, row, answers):
    address = f"/terms/crosswalks/edit/?row={row.pk}"
    admin.post("/terms/crosswalks/", {"remove": row.pk})
    assert "removed or replaced" in admin.post(address, answers).text
    assert not Crosswalk.objects.exists()
