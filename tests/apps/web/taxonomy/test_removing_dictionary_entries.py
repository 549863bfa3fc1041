"""Removing an entry from the dictionary."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile


def test_an_entry_from_a_formulary_can_be_removed(cast, browser):
    admin = browser(cast.admin)
    formulary = SimpleUploadedFile("f.csv", b"Generic name,Brand\nZorbamycin,Zorbex\n")
    admin.post("/terms/dictionary/", {"upload": "1", "file": formulary})
    entry_id = re.search(r'name="remove"\s+value="(\d+)', admin.text("/terms/dictionary/", q="zorbex"))[1]

    admin.post("/terms/dictionary/", {"remove": entry_id})

    assert "0 entries" in admin.text("/terms/dictionary/", q="zorbex")
