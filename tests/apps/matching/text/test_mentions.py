"""Officers correct, filter and chart the drugs, devices and conditions in events."""

import re
from types import SimpleNamespace

import pytest
from django.core.exceptions import PermissionDenied

from pse_reporting.matching.text.mentions import add_mention
from tests.apps.matching.helpers import find_mentions


@pytest.fixture
def pumps(file):
    """Two reports about a pump, of which one has a rash and one denies it."""
    itchy = file(narrative="The pump alarmed and she had a rash.")
    clear = file(narrative="The pump stopped. No rash.")
    find_mentions(itchy, clear)
    return SimpleNamespace(itchy=itchy, clear=clear)


def test_the_filter_leaves_out_what_a_report_denies(cast, pumps, browser):
    assert "1 event<" in browser(cast.officer).text("/events/", mentions="Rashes")


def test_the_trends_count_events_by_what_they_mention(cast, pumps, browser):
    trends = browser(cast.officer).text("/trends/")
    assert re.search(
        r"infusion pump</a></th>\s*<td><small>Device</small></td>\s*<td class=.number.>2<", trends
    )


def test_a_rejected_mention_is_no_longer_counted(cast, pumps, browser):
    officer = browser(cast.officer)
    officer.post(f"/events/{pumps.clear.pk}/mentions/", {"reject": "infusion pump"})
    assert "1 event<" in officer.text("/events/", mentions="infusion pump")


def test_words_that_are_not_in_the_report_cannot_be_added(cast, pumps, browser):
    answers = {"words": "hoist", "kind": "device"}
    response = browser(cast.officer).post(f"/events/{pumps.clear.pk}/mentions/", answers, follow=True)
    assert "Nothing was added" in response.text


def test_a_manager_cannot_add_a_mention(cast, pumps):
    with pytest.raises(PermissionDenied):
        add_mention(officer=cast.manager, event=pumps.itchy, words="pump", kind="device")
