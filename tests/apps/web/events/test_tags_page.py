"""Correcting an event's tags on its pages."""

from pse_reporting.events.tagging import retag_event


def test_corrections_keep_the_reporters_tags_and_every_step(cast, file, term, browser):
    event = file("ST13", user=cast.nurse)
    retag_event(user=cast.officer, event=event, add=[term("ST14")], remove=[term("ST13")])
    retag_event(user=cast.officer, event=event, add=[term("ST15")], remove=[term("ST14")])
    page = browser(cast.officer).text(f"/events/{event.pk}/history/")
    assert "As filed: Fall from bed." in page
    assert "Tagged Fall going to the toilet" in page
    assert "Untagged Fall going to the toilet" in page
    own = browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
    assert "Fall from bed" in own
    assert "Fall while walking" not in own


def test_two_officers_correcting_at_once_keep_both_changes(cast, file, term, browser):
    event = file("ST13", unit=None)
    officer = browser(cast.officer)
    fields = officer.hidden_fields(f"/events/{event.pk}/tags/")
    retag_event(user=cast.south_officer, event=event, add=[term("CF30")])
    officer.post(f"/events/{event.pk}/tags/", fields | {"terms": [term("ST14").pk]})
    assert set(event.term_ids()) == {term("ST14").pk, term("CF30").pk}
