"""Signing a review off."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.signing_off import sign_off


def test_signing_off_needs_findings_closes_the_events_and_tells_the_reporters(cast, file, browser):
    event = file(user=cast.nurse)
    review = start_review(user=cast.manager, title="A", kind="huddle", events=[event])
    with pytest.raises(ValidationError, match="findings"):
        sign_off(officer=cast.officer, review=review, version=None, outcome="")
    update_review(user=cast.manager, review=review, changes={"findings": "INTERNAL"}, version=0)
    with pytest.raises(PermissionDenied):
        sign_off(officer=cast.manager, review=review, version=None, outcome="")
    sign_off(officer=cast.officer, review=review, version=None, outcome="New rails are on order")
    own = browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
    assert ("New rails are on order" in own, ">closed<" in own, "INTERNAL" in own) == (True, True, False)
    with pytest.raises(ValidationError, match="signed off"):
        update_review(user=cast.manager, review=review, changes={"findings": "Other"}, version=None)
