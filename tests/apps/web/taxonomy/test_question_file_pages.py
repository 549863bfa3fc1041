"""Loading and downloading sets of questions, and downloading an event's answers."""

from django.core.files.uploadedfile import SimpleUploadedFile
from fhir.resources.R4B.bundle import Bundle

from ontology.questionnaires import AnswerType, Question
from pse_reporting.reviews.answers.actions import answer_questions
from pse_reporting.taxonomy.models import QuestionSet
from tests.apps.question_sets import asked, saved_set


def load(client, text):
    return client.post("/question-sets/load/", {"file": SimpleUploadedFile("set.json", text.encode())})


def test_a_downloaded_set_can_be_changed_and_loaded(cast, browser):
    saved_set(Question("why", "Why?"))
    client = browser(cast.admin)
    downloaded = client.text("/question-sets/download/", set="own")
    assert "is unchanged" in load(client, downloaded).text
    assert "is now version 2" in load(client, downloaded.replace("Why?", "How?")).text
    assert asked("why").text == "How?"


def test_a_file_that_is_no_questionnaire_is_refused(cast, browser):
    assert "is not JSON at line 1" in load(browser(cast.admin), "code,question").text
    assert not QuestionSet.objects.exists()


def test_the_page_and_the_api_give_answers_as_a_questionnaire_response(cast, file, browser, api):
    saved_set(Question("seen", "Seen?", AnswerType.YES_NO))
    event = file()
    answer_questions(user=cast.officer, event=event, answers={asked("seen"): "No"})
    bundle = browser(cast.officer).get(f"/events/{event.pk}/answers/fhir/").json()
    [entry] = Bundle.model_validate(bundle).entry
    assert entry.resource.item[0].item[0].answer[0].valueBoolean is False
    assert api(cast.officer).get(f"/api/v1/events/{event.pk}/answers/fhir/").json() == bundle
