import pytest

from pse_reporting.notices.links import Link, Page, id_shown_at

PAGES_OF_ONE_THING = {
    Page.CLUSTER,
    Page.CORRECTIVE_ACTION,
    Page.EVENT,
    Page.FIRST_ADMINISTRATOR,
    Page.LESSON,
    Page.OWN_REPORT,
    Page.RATING,
    Page.REVIEW,
    Page.SAFETY_ALERT,
    Page.TRIAGE,
    Page.UNIT_REQUEST,
}


@pytest.mark.parametrize("page", Page)
def test_every_kind_of_page_has_an_address(page):
    shown_id = 7 if page in PAGES_OF_ONE_THING else None
    assert Link(page, shown_id).path().startswith("/")


def test_a_query_is_escaped():
    link = Link(Page.AUDIT_LOG, query={"about": "a&b c"})
    assert link.path() == "/audit/?about=a%26b+c"


def test_a_stored_path_gives_back_its_id():
    assert id_shown_at("/events/12/", Page.EVENT) == 12


@pytest.mark.parametrize("path", ["/reviews/12/", "/events/?expiring=1", "/inbox/"])
def test_a_path_to_another_kind_of_page_gives_no_id(path):
    assert id_shown_at(path, Page.EVENT) is None
