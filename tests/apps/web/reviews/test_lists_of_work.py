"""The tables of reviews and of actions: their order, tabs and chips."""

from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.models import Review
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


def titles(response):
    return [row.title for row in response.context["page"]]


def counts(response):
    return {tab.label: tab.count for tab in response.context["state_tabs"] if tab.count}


def test_the_most_pressing_review_comes_first_until_another_order_is_asked_for(cast, file, browser):
    for title, due_on in (("Late", ago(3)), ("Coming", ago(-9)), ("Signed", ago(30))):
        start_review(user=cast.officer, title=title, kind="huddle", events=[file()], due_on=due_on)
    Review.objects.filter(title="Signed").update(signed_off_on=ago(1), signed_off_by=cast.officer)
    officer = browser(cast.officer)

    everything = officer.get("/reviews/?sort=nonsense")
    assert titles(everything) == ["Late", "Coming", "Signed"]
    assert counts(everything) == {"Open": 2, "Overdue": 1, "Signed off": 1}
    assert everything.text.count("days overdue") == 1
    assert titles(officer.get("/reviews/?sort=-due")) == ["Coming", "Late", "Signed"]
    assert titles(officer.get("/reviews/?state=overdue")) == ["Late"]
    assert counts(browser(cast.south_officer).get("/reviews/")) == {}


def test_a_chip_takes_off_only_its_own_condition(cast, file, term, browser):
    planned(cast, file(), term, title="Posters", due_on=ago(5))
    planned(cast, file(), term, title="Low beds", due_on=ago(2), owner=cast.manager)
    planned(cast, file(), term, title="Rails", due_on=ago(-2))
    officer = browser(cast.officer)

    narrowed = officer.get("/actions/?state=overdue&owner-name=nurse&sort=-due&page=1")
    assert titles(narrowed) == ["Posters"]
    assert counts(narrowed) == {"To do": 2, "Overdue": 1}
    (chip,) = narrowed.context["chips"]
    assert chip.label == f"Owner: {cast.nurse}"
    assert titles(officer.get(chip.url_without_it)) == ["Low beds", "Posters"]


def test_a_bad_filter_says_what_is_wrong(cast, browser):
    officer = browser(cast.officer)
    assert "There is a problem" in officer.text("/reviews/?kind=nonsense")
    assert "There is a problem" in officer.text("/actions/?due_to=soon")
