"""Editing crosswalks, and where they are used."""

import ontology
from pse_reporting.taxonomy.models import Crosswalk


def test_crosswalks_are_edited_exported_and_used_by_import(cast, term, browser, pse):
    admin = browser(cast.admin)
    mapping = {
        "terms": term("ST13").pk,
        "match": "exactMatch",
        "system": ontology.crosswalks.AHRQ,
        "target": "Z9",
        "target_label": "Bedside tumble",
    }
    admin.post("/terms/crosswalks/edit/", mapping)
    sssom = admin.get("/terms/crosswalks/?download=1").text
    Crosswalk.objects.all().delete()
    pse("import_crosswalks", sssom)
    pse("import_reports", "id,narrative,Safety target\n1,Text,bedside tumble\n")
    assert "ST13" in (exported := pse("export_reports")) and "Bedside tumble" in exported
