"""Which events an action should prevent, and proposing them where nobody has said."""

import pytest

from pse_reporting.events.models import Event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.reviews.corrective_actions.aims import aim_of, proposed_terms
from pse_reporting.reviews.corrective_actions.recurrences import Recurrences, recurrences
from pse_reporting.reviews.models import Action
from tests.apps.helpers import planned
from tests.apps.pages import press
from tests.apps.reviews.steps import ago


@pytest.fixture
def aimed_at(cast, term):
    def plan(*codes, after):
        action = planned(cast, after, term, done_on=ago(10), evidence="Photos")
        action.terms.set([term(code) for code in codes])
        return Action.objects.get(pk=action.pk)

    return plan


@pytest.mark.parametrize("codes", [["ST69"], ["ST69", "ST10"]])
def test_a_recurrence_shares_the_failure_and_not_only_the_device(cast, file, aimed_at, codes):
    action = aimed_at(*codes, after=file("ST69", "ST10", occurred_on=ago(50)))
    wrong_rate = file("ST69", "ST10")
    flat_battery = file("ST69")

    flagged = recurrences(cast.officer, [wrong_rate, flat_battery])

    assert flagged == {wrong_rate.pk: Recurrences([action.pk], []), flat_battery.pk: Recurrences([], [])}
    assert list(Event.objects.filter(aim_of(action).condition(), day__gt=action.done_on)) == [wrong_rate]


def test_the_page_names_the_failure_that_a_recurrence_must_share(cast, file, aimed_at, browser):
    action = aimed_at("ST69", after=file("ST69", "ST10"))
    page = " ".join(browser(cast.officer).text(f"/actions/{action.pk}/").split())
    assert "Infusion pumps with Wrong infusion rate: everywhere" in page


def test_an_owner_outside_the_review_is_not_told_its_events_failure(cast, file, aimed_at, browser):
    action = aimed_at("ST69", after=file("ST69", "ST10"))
    page = browser(cast.nurse).text(f"/actions/{action.pk}/")
    assert "Infusion pumps" in page
    assert "Wrong infusion rate" not in page


def test_the_device_is_enough_where_no_failure_is_recorded(cast, file, aimed_at):
    action = aimed_at("ST69", after=file("ST69", occurred_on=ago(50)))
    event = file("ST69")
    assert recurrences(cast.officer, [event])[event.pk].confirmed == [action.pk]


def test_proposed_terms_are_accepted_with_one_press(cast, file, aimed_at, term, browser):
    action = aimed_at(after=file("ST13"))
    officer = browser(cast.officer)
    press(officer, "Use these terms", officer.get(f"/actions/{action.pk}/"))
    assert list(action.terms.all()) == [term("ST13")]


def test_a_stale_proposal_does_not_replace_what_someone_chose(cast, file, aimed_at, term, browser):
    action = aimed_at("ST12", after=file("ST13"))
    answers = {"terms": term("ST13").pk}
    page = browser(cast.officer).post(f"/actions/{action.pk}/aim/", answers, follow=True).text
    assert "already says" in page
    assert list(action.terms.all()) == [term("ST12")]


def test_events_that_share_no_term_propose_their_commonest(file, aimed_at, term):
    review = aimed_at(after=file("ST13")).review
    review.events.add(file("ST14"), file("ST14"))
    assert proposed_terms(list(review.events.all())) == [term("ST14")]


def test_an_untagged_event_proposes_terms_from_its_text(with_model, file, aimed_at, term):
    review = aimed_at(after=file(narrative="Patient fell out of bed and was found on the floor")).review
    finish_readings()
    assert {term("ST12"), term("ST13")} & set(proposed_terms(list(review.events.all())))
