"""Staff propose a term, and the curator adds it."""

import pytest

from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.relatedness_training import update_relatedness
from pse_reporting.taxonomy import drafting


@pytest.fixture
def related():
    finish_readings()
    update_relatedness()


def test_a_proposal_gets_a_warning_of_near_duplicates_and_a_parent(cast, term, browser, related):
    browser(cast.nurse).post("/propose-a-term/", {"label": "Falls from beds", "axis": term("ST13").axis_id})
    admin = browser(cast.admin)
    url = (
        f"/terms/axes/{term('ST13').axis_id}/add/?proposal={admin.get('/terms/').context['proposals'][0].pk}"
    )
    warned = admin.post(url, {"label": "Falls from beds"})
    assert term("ST13") in warned.context["alike"] and term("ST12") in warned.context["likely_parents"]
    assert not drafting.has_draft()
    admin.post(url, {"label": "Falls from beds", "warned-of": "Falls from beds"})
    assert drafting.has_draft() and "has been added" in cast.nurse.notices.get().text
