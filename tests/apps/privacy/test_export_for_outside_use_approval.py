"""What an export for outside use holds."""

import re


def test_an_export_for_outside_use_has_only_what_was_read_and_approved(cast, file, browser):
    event = file(
        "ST13", narrative="Mrs Okafor fell at Larch Lodge. Her son bobby came.", patient_reference="P77"
    )
    officer = browser(cast.officer)
    _name, place = re.findall(r'name="keep"\s+value="(\w+)"', officer.text("/events/export/outside/"))
    file(narrative="Filed since")

    exported = officer.post("/events/export/outside/", {"event": event.pk, "keep": place, "more": "Bobby"})

    _header, *rows = exported.text.splitlines()
    assert [row.partition(",")[2] for row in rows] == [
        ",,Fall from bed,[name] fell at Larch Lodge. Her son [removed] came."
    ]
