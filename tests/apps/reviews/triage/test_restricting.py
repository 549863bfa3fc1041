"""Keeping an event from people who were involved in it."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.restricting import exclude_people


def test_an_excluded_person_finds_the_event_by_no_route(cast, file, browser, api):
    other = file("ST13")
    event = file("ST13", narrative="About the manager")
    exclude_people(officer=cast.officer, event=event, add=[cast.manager])
    manager = browser(cast.manager)
    for path in ("/inbox/?all=1", "/events/export/", f"/events/{other.pk}/"):
        assert "About the manager" not in manager.text(path)
    assert api(cast.manager).get(f"/api/v1/events/{event.pk}/").status_code == 404


def test_an_event_cannot_be_kept_from_its_last_officer(cast, file):
    with pytest.raises(ValidationError, match="one safety officer"):
        exclude_people(officer=cast.officer, event=file(), add=[cast.officer])


@pytest.mark.parametrize("how", ["excluded first", "excluded later", "officers only"])
def test_whoever_is_kept_from_a_report_is_kept_from_the_event_it_is_linked_to(cast, file, how):
    original = file()
    duplicate = file(officers_only=how == "officers only")
    if how == "excluded first":
        exclude_people(officer=cast.officer, event=duplicate, add=[cast.manager])
    link_duplicate(officer=cast.officer, duplicate=duplicate, original=original)
    if how == "excluded later":
        exclude_people(officer=cast.officer, event=duplicate, add=[cast.manager])
    assert not visible_to(cast.manager, uncounted=True)
