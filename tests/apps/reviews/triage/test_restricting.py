"""Keeping an event from people who were involved in it."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.restricting import exclude_people


def test_an_excluded_person_finds_the_event_by_no_route(cast, file, browser, api):
    other, event = file("ST13"), file("ST13", narrative="About the manager")
    exclude_people(officer=cast.officer, event=event, add=[cast.manager])
    pages = "".join(
        map(browser(cast.manager).text, ["/inbox/?all=1", "/events/export/", f"/events/{other.pk}/"])
    )
    assert "About the manager" not in pages
    assert api(cast.manager).get(f"/api/v1/events/{event.pk}/").status_code == 404
    with pytest.raises(ValidationError, match="one safety officer"):
        exclude_people(officer=cast.officer, event=event, add=[cast.officer])


@pytest.mark.parametrize("how", ["excluded first", "excluded later", "officers only"])
def test_whoever_is_kept_from_a_report_is_kept_from_the_event_it_is_linked_to(cast, file, how):
    original, duplicate = file(), file(officers_only=how == "officers only")
    if how == "excluded first":
        exclude_people(officer=cast.officer, event=duplicate, add=[cast.manager])
    link_duplicate(officer=cast.officer, duplicate=duplicate, original=original)
    if how == "excluded later":
        exclude_people(officer=cast.officer, event=duplicate, add=[cast.manager])
    assert not visible_to(cast.manager, uncounted=True)
