"""A later check that has fallen due is work that is still owed."""

from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


def test_an_overdue_check_is_marked_and_listed_with_what_is_still_to_do(cast, file, term, browser):
    event = file()
    recent = planned(cast, event, term, done_on=ago(1), check_on=ago(-179))
    checked = planned(cast, event, term, done_on=ago(300), check_on=ago(120), checked_on=ago(100))
    to_do = planned(cast, event, term, due_on=ago(-30))
    unchecked = planned(cast, event, term, done_on=ago(400), check_on=ago(220))

    response = browser(cast.officer).get("/actions/")

    assert list(response.context["page"]) == [unchecked, to_do, recent, checked]
    assert response.text.count("days overdue") == 1


def test_a_check_that_is_due_today_is_not_yet_overdue(cast, file, term, browser):
    planned(cast, file(), term, done_on=ago(180), check_on=ago(0))
    assert "Due today" in browser(cast.officer).text("/actions/")
