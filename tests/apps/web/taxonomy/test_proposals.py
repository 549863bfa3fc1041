"""Staff propose a term, and the curator adds it."""

import pytest

from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.relatedness_training import update_relatedness
from pse_reporting.taxonomy import drafting

LABEL = "Falls from beds"


@pytest.fixture
def add_it(cast, term, browser):
    """The address at which the curator adds the nurse's proposal."""
    finish_readings()
    update_relatedness()
    axis_id = term("ST13").axis_id
    browser(cast.nurse).post("/propose-a-term/", {"label": LABEL, "axis": axis_id})
    proposal = browser(cast.admin).get("/terms/").context["proposals"][0]
    return f"/terms/axes/{axis_id}/add/?proposal={proposal.pk}"


def test_the_curator_is_first_shown_near_duplicates_and_likely_parents(cast, term, browser, add_it):
    warned = browser(cast.admin).post(add_it, {"label": LABEL})
    assert term("ST13") in warned.context["alike"]
    assert term("ST12") in warned.context["likely_parents"]
    assert not drafting.has_draft()


def test_adding_it_after_the_warning_tells_whoever_proposed_it(cast, browser, add_it):
    browser(cast.admin).post(add_it, {"label": LABEL, "warned-of": LABEL})
    assert drafting.has_draft()
    assert "has been added" in cast.nurse.notices.get().text
