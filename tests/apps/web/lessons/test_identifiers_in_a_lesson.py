"""A lesson with identifiers waits for a person to replace or approve each one."""

import re
from types import SimpleNamespace

import pytest

from pse_reporting.events.models import Lesson


@pytest.fixture
def answers(term):
    return {
        "title": "Low beds",
        "what_happened": "Mrs Okafor fell on 3 March.",
        "what_helped": "A low bed.",
        "terms": term("ST13").pk,
    }


@pytest.fixture
def flagged(cast, browser, answers):
    """The keys of the name and of the day, as the page gives them when it is first asked to publish."""
    page = browser(cast.officer).post("/lessons/new/", answers | {"publish": "1"}).text
    name, day, _all = re.findall(r'name="replace"\s+value="([\w ]+)"', page)
    return SimpleNamespace(name=name, day=day)


def test_an_identifier_can_be_replaced(cast, browser, answers, flagged):
    response = browser(cast.officer).post("/lessons/new/", answers | {"replace": flagged.name})
    assert "[name] fell on 3 March." in response.text


def test_approving_only_some_identifiers_publishes_nothing(cast, browser, answers, flagged):
    browser(cast.officer).post("/lessons/new/", answers | {"publish": flagged.day})
    assert not Lesson.objects.exists()


def test_approving_every_identifier_publishes_the_lesson(cast, browser, answers, flagged):
    browser(cast.officer).post("/lessons/new/", answers | {"publish": f"{flagged.name} {flagged.day}"})
    assert Lesson.objects.get().published_on


def test_the_api_names_the_identifiers_that_need_approval(cast, api, answers):
    sent = answers | {"terms": [answers["terms"]], "publish": True}
    refusal = api(cast.officer).post("/api/v1/lessons/", sent)
    assert "Mrs Okafor" in refusal.json()["approved"]
    assert not Lesson.objects.exists()
