"""Staff meet an axis as its question, and the API keeps its name."""

import pytest

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.drafting import load_into_draft
from pse_reporting.taxonomy.models import Axis


@pytest.mark.parametrize("address", ["/report/", "/events/", "/trends/", "/factors/"])
def test_a_page_does_not_show_an_axis_by_its_name(address, cast, file, browser):
    file("ST13")
    page = browser(cast.officer).text(address)
    assert "What went wrong?" in page
    assert "Safety target" not in page


def test_the_api_keeps_the_name(term, cast, api):
    assert term("ST13").axis.name == "Safety target"
    assert "Safety target" in api(cast.nurse).get("/api/v1/terms/?code=ST13").text


def test_an_axis_with_no_question_shows_its_name(term):
    load_into_draft(
        curator=OPERATOR, data=b"axis,code,label\nShift,S1,Late", file_name="a.csv", axis_name=None
    )
    assert str(Axis.everything.get(name="Shift")) == "Shift"
    assert catalogue().question_of("Narrative") == "What does the report say?"
