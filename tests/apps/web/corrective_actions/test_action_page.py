"""A corrective action's page."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from pse_reporting.accounts.models import today
from pse_reporting.demo.building import build_demo
from pse_reporting.operations.installing import install
from pse_reporting.reviews.corrective_actions.planning import update_action
from pse_reporting.reviews.models import Action
from tests.apps.helpers import planned


def test_an_owner_records_progress_and_gains_nothing_else(cast, file, term, browser):
    action, nurse = planned(cast, file("ST13", narrative="Private words"), term), browser(cast.nurse)
    path = f"/actions/{action.pk}/"
    assert "Say what shows" in nurse.post(path, {"done_on": today(), "version": 0}).text
    page = nurse.post(path, {"done_on": today(), "evidence": "Photos", "version": 0}, follow=True).text
    assert not any(words in page for words in ("Private words", "A review", "Did the fix hold"))
    action.refresh_from_db()
    assert action.check_on == today() + timedelta(days=180)
    with pytest.raises(PermissionDenied):
        update_action(user=cast.nurse, action=action, changes={"due_on": today()}, version=None)


def test_the_demos_planted_fixes_get_the_right_verdicts(browser):
    install()
    build_demo()
    held, failed = (
        Action.objects.get(title__contains=words) for words in ("labels at the bedside", "posters")
    )
    assert (held.verdict, failed.verdict) == ("fewer", "no_clear_change")
    assert "would probably have shown" in browser(held.owner).text(f"/actions/{failed.pk}/")


def test_an_actions_owner_does_not_read_the_later_check(cast, file, term, browser, api):
    action = planned(cast, file("ST13"), term)
    update_action(user=cast.officer, action=action, changes={"check_result": "Mrs X fell"}, version=None)
    for user, reads in [(cast.officer, True), (cast.nurse, False)]:
        assert ("Mrs X" in browser(user).get(f"/actions/{action.pk}/").text) == reads
        assert ("Mrs X" in api(user).get(f"/api/v1/actions/{action.pk}/").text) == reads
