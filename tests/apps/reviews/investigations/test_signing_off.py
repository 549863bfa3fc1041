"""Signing a review off."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.reviews.investigations.reviewing import update_review
from pse_reporting.reviews.investigations.signing_off import sign_off
from tests.apps.reviews.steps import edit_review, finish_review, review_of


def test_signing_off_needs_findings(cast, file):
    with pytest.raises(ValidationError, match="findings"):
        sign_off(officer=cast.officer, review=review_of(file(), lead=cast.manager), version=None, outcome="")


def test_a_manager_cannot_sign_off(cast, file):
    with pytest.raises(PermissionDenied):
        finish_review(cast.manager, review_of(file(), lead=cast.manager))


def test_the_reporter_reads_the_outcome_and_not_the_findings(cast, file, browser):
    event = file(user=cast.nurse)
    review = review_of(event, lead=cast.manager)
    update_review(user=cast.manager, review=review, changes={"findings": "INTERNAL"}, version=0)
    sign_off(officer=cast.officer, review=review, version=None, outcome="New rails are on order")
    own = browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
    assert "New rails are on order" in own
    assert ">Closed<" in own
    assert "INTERNAL" not in own


def test_a_signed_off_review_cannot_be_changed(cast, file):
    review = review_of(file(), lead=cast.manager)
    finish_review(cast.officer, review)
    with pytest.raises(ValidationError, match="signed off"):
        edit_review(cast.manager, review, findings="Other")
