from pse_reporting.reviews.models import Action
from tests.apps.helpers import planned


def test_two_presses_adopt_an_earlier_corrective_action_once_with_its_strength(cast, file, term, browser):
    earlier = planned(cast, file("ST13"), term, title="Low beds", strength=Action.Strength.STRONGER)
    event = file("ST13")
    answers = {"event": event.pk, "key": f"action {earlier.pk}", "title": "Low beds"}
    for _ in range(2):
        browser(cast.officer).post("/actions/adopt/", answers)
    adopted = event.actions.get()
    assert adopted.strength == earlier.strength
    assert adopted.owner == cast.officer
    assert list(adopted.terms.all()) == [term("ST13")]


def test_advice_is_adopted_into_a_review_as_a_weak_corrective_action(cast, file, term, browser):
    review = planned(cast, file("ST13"), term).review
    browser(cast.officer).post("/actions/adopt/", {"review": review.pk, "key": "advice 0", "title": "Rails"})
    assert review.actions.get(title="Rails").strength == Action.Strength.WEAKER
