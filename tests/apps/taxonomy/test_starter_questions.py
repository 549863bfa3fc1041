"""The shipped sets: what they ask, what a report's words fill in, and their offer after an upgrade."""

import pytest

from narrative.stated import FACTS
from ontology.questionnaires import AskedOf
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.notices.models import Notice
from pse_reporting.operations.installing import install
from pse_reporting.reviews.answers.queries import answers_of, asked_of_handler, situation_of
from pse_reporting.taxonomy.actions import save_question, take_starter_sets
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.queries import offered_starter_sets
from pse_reporting.taxonomy.starter_questions import add_starter_questions
from pse_reporting.taxonomy.starter_updates import add_new_starter_entries
from tests.apps.pages import forms_on
from tests.apps.question_sets import follow_up

PAGE = "/question-sets/starter/"
SEEN = "Did anyone see the fall?"
LIKELY_BY_REPORT = {
    ("ST01", "Gave hydralazine 50 mg orally instead of hydroxyzine 25 mg."): {
        "At which step did it go wrong?": "Giving",
        "Which medicine was meant?": "hydroxyzine",
        "Which medicine was given or picked?": "hydralazine",
        "What dose was meant?": "25 mg",
        "What dose was given or picked?": "50 mg",
        "By which route?": "By mouth",
    },
    ("ST13", "Unwitnessed fall. She fell out of bed."): {SEEN: "No", "Where did they fall from?": "A bed"},
    ("ST27", "Category 3 pressure ulcer on the left heel."): {
        "Which category?": "3",
        "Where on the body is it?": "Heel",
    },
    ("ST68", "The pump stopped. Make: Acme, model P200, serial 88213, lot B771."): {
        "Who made the device?": "Acme",
        "Which model is it?": "P200",
        "What is its serial number?": "88213",
        "What is its lot or batch number?": "B771",
    },
}


def test_a_new_installation_asks_for_every_fact_requires_none_and_is_offered_nothing():
    install()
    assert set(Question.objects.exclude(prefill="").values_list("prefill", flat=True)) == set(FACTS)
    assert not Question.objects.filter(required=True).exists()
    assert offered_starter_sets() == []


def test_a_reports_words_fill_in_answers_that_wait_to_be_confirmed(file):
    add_starter_questions(OPERATOR)
    add_new_starter_entries()
    for (code, narrative), expected in LIKELY_BY_REPORT.items():
        event = file(code, narrative=narrative)
        asked = asked_of_handler(event, situation_of(event))
        assert {one.question.text: one.values[0] for one in asked if one.values} == expected
        assert not answers_of(event)


def test_an_upgrade_adds_only_the_ticked_sets_and_offers_none_again(term, cast, browser):
    Installation.objects.get_or_create(pk=1)
    seen = follow_up(term("ST12"), SEEN, ["Yes", "No"])
    install()
    assert list(Question.objects.all()) == [seen]
    assert Notice.objects.filter(user=cast.admin, text__contains="sets of questions").count() == 1

    client = browser(cast.admin)
    assert PAGE in client.text("/terms/releases/")
    assert PAGE in client.text("/question-sets/")
    (form,) = (form for form in forms_on(client.get(PAGE)) if "Add the ticked sets" in form.buttons)
    form.send(client, "Add the ticked sets", codes=["ST12"])

    added = Question.objects.exclude(pk=seen.pk)
    assert {(one.question_set, one.asked_of) for one in added} == {(seen.question_set, AskedOf.HANDLER)}
    assert Question.objects.get(pk=seen.pk).prefill == "fall.seen"
    with pytest.raises(NothingChangedError):
        take_starter_sets(curator=cast.admin, codes=["ST68"])


def test_a_question_that_the_hospital_retired_stays_retired(term):
    seen = follow_up(term("ST12"), SEEN, ["Yes", "No"])
    seen.retired = True
    save_question(curator=OPERATOR, question=seen)
    take_starter_sets(curator=OPERATOR, codes=["ST12"])
    assert Question.objects.get(text=SEEN).retired
