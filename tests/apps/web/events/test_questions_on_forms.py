"""A hospital's own questions on the report form and on the triage screen."""

from dataclasses import replace

from ontology.questionnaires import AnswerType, Applies, AskedOf, Choice, Question, TermCode
from pse_reporting.events.models import Event, Status
from pse_reporting.reviews.answers.queries import answers_of
from tests.apps.pages import press
from tests.apps.question_sets import asked, saved_set

FALLS = Applies(terms=(TermCode("Safety target", "ST12"),))
SEEN = Question("seen", "Seen by a doctor?", AnswerType.YES_NO, required=True)
AIDS = Question(
    "aids",
    "Which aids were in use?",
    AnswerType.SEVERAL_CHOICES,
    (Choice("Frame"), Choice("Rails")),
    asked_of=AskedOf.REPORTER,
)


def name_of(link_id):
    return f"answer-{asked(link_id).pk}"


def counted(event):
    return {question.link_id: values for question, values in answers_of(event).items()}


def test_the_report_form_asks_a_set_that_always_applies_and_needs_no_answer(term, browser):
    saved_set(replace(AIDS, required=True), SEEN)
    visitor = browser()
    page = visitor.text("/report/")
    assert (AIDS.text in page, SEEN.text in page) == (True, False)
    visitor.post("/report/", {"narrative": "Fell"})
    visitor.post("/report/", {"narrative": "Fell again", name_of("aids"): ["Frame", "Rails"]})
    assert [counted(event) for event in Event.objects.order_by("pk")] == [{}, {"aids": ["Frame", "Rails"]}]


def test_a_chosen_term_brings_its_questions_and_takes_their_answers_away_again(term, browser):
    saved_set(AIDS, applies=FALLS)
    visitor = browser()
    assert AIDS.text not in visitor.text("/report/")
    assert AIDS.text in visitor.post("/picker/?name=terms&hints=1", {"terms": term("ST13").pk}).text
    visitor.post("/report/", {"narrative": "Fell", name_of("aids"): "Frame"})
    assert counted(Event.objects.get()) == {}


def test_triage_takes_a_required_answer_and_closes_in_one_step(cast, file, browser):
    saved_set(SEEN, applies=FALLS)
    event = file("ST13", harm="none")
    officer = browser(cast.officer)
    refused = press(officer, "Close, and next", officer.get(f"/inbox/{event.pk}/"))
    assert "is closed, answer “Seen by a doctor?”" in refused.text
    press(officer, "Close, and next", refused, **{name_of("seen"): "Yes"})
    event.refresh_from_db()
    assert (event.status, counted(event)) == (Status.CLOSED, {"seen": ["Yes"]})


def test_triage_follows_tags_and_harm_that_are_not_yet_saved(cast, file, term, browser):
    saved_set(SEEN, applies=replace(FALLS, harms=("mild",)))
    address = f"/inbox/{file(harm='none').pk}/"
    officer = browser(cast.officer)
    tagged = {"keep": "1", "terms": term("ST13").pk}
    assert SEEN.text not in officer.post(address, tagged | {"harm": "none"}).text
    assert SEEN.text in officer.post(address, tagged | {"harm": "mild"}).text


def test_triage_stores_what_the_text_gave_only_once_the_form_is_saved(cast, file, browser):
    saved_set(Question("lot", "Lot?", prefill="device.lot"))
    event = file(narrative="The cannula split, lot B771.")
    officer = browser(cast.officer)
    page = officer.get(f"/inbox/{event.pk}/")
    assert "From the report: please confirm." in page.text
    assert counted(event) == {}
    press(officer, "Keep it open with me", page)
    assert counted(event) == {"lot": ["B771"]}
