"""Loading and saving sets of questions with the commands."""

import json
from dataclasses import replace

import pytest
from django.core.management import CommandError
from fhir.resources.R4B.bundle import Bundle

from ontology.questionnaires import Applies, Condition, Question, TermCode
from ontology.questionnaires.follow_up_keys import follow_up_key
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.questions.actions import save_question_set
from pse_reporting.reviews.answers.actions import answer_questions
from pse_reporting.taxonomy.models import QuestionSet
from pse_reporting.taxonomy.queries import stored_sets
from tests.apps.question_sets import asked, follow_up, saved_set


def theirs(text="Why?", **parts):
    items = [{"linkId": "why", "text": text, "type": "string", **parts}]
    return {"resourceType": "Questionnaire", "url": "urn:theirs", "title": "Theirs", "item": items}


def bundle(*resources):
    return json.dumps({"resourceType": "Bundle", "entry": [{"resource": each} for each in resources]})


def test_loading_an_export_changes_nothing(pse):
    saved_set(Question("a", "A?"))
    pse("import_questions", json.dumps(theirs()))
    exported = pse("export_questions")
    Bundle.model_validate_json(exported)
    pse("import_questions", exported)
    assert pse("export_questions") == exported


def test_a_changed_file_makes_a_version_and_leaves_old_answers_their_wording(pse, file, cast):
    pse("import_questions", json.dumps(theirs()))
    key = QuestionSet.objects.get().key
    event = file()
    answer_questions(user=cast.officer, event=event, answers={asked("why", key): "Wet floor"})
    pse("import_questions", json.dumps(theirs("What led to it?")))
    assert QuestionSet.objects.get().version == 2
    assert (event.answers.get().question.text, asked("why", key).text) == ("Why?", "What led to it?")


def test_an_update_from_another_maker_keeps_the_events_that_the_set_was_given_here(pse):
    pse("import_questions", json.dumps(theirs()))
    [value] = stored_sets().values.values()
    save_question_set(curator=OPERATOR, value=replace(value, applies=Applies(harms=("severe",))))
    pse("import_questions", json.dumps(theirs("What led to it?")))
    assert stored_sets().values[value.key].applies.harms == ("severe",)


def test_a_set_can_come_before_the_one_whose_answer_it_waits_for(pse):
    saved_set(Question("a", "A?"), key="first")
    saved_set(
        Question("b", "B?"),
        key="second",
        applies=Applies(conditions=(Condition("a", value="x", set_key="first"),)),
    )
    files = [pse("export_questions", None, "--set", key) for key in ("second", "first")]
    copies = [json.loads(file.replace("first", "third").replace("second", "fourth")) for file in files]
    pse("import_questions", bundle(*copies))
    assert stored_sets().values["fourth"].depends_on() == {"third"}


def test_one_bad_set_keeps_the_whole_file_out(pse):
    bad = {**theirs("x" * 501), "url": "urn:bad", "title": "Bad"}
    with pytest.raises(CommandError, match=r"“Bad” cannot be loaded.*longer than 500"):
        pse("import_questions", bundle(theirs(), bad))
    assert not QuestionSet.objects.exists()
    assert not stored_sets().values


def test_a_terms_set_has_a_key_that_does_not_depend_on_the_installations_row_numbers(term):
    key = follow_up(term("ST12"), "Was it dark?").question_set.key
    assert key == follow_up_key(TermCode("Safety target", "ST12"))
    assert key != follow_up(term("ST13"), "Was it dark?").question_set.key


def test_an_unknown_key_is_named(pse):
    with pytest.raises(CommandError, match="key “nope”"):
        pse("export_questions", None, "--set", "nope")
